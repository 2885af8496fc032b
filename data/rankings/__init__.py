"""A player's average and streak, which games count in which venue, and the boards that are read from those."""
