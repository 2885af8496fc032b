"""The reminder of the daily that a player can ask for."""
