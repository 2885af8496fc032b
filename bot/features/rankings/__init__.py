"""A server's rankings, and a player's statistics."""
