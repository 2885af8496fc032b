"""A player's settings, and the export and deletion of their data."""
