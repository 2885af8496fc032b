"""Learning the game: `/help`, `/tutorial` and `/puzzle`."""
