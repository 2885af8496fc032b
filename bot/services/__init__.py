"""What a player can do, one transaction each. Nothing here knows Discord."""
