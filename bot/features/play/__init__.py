"""Playing a game: the board, its last screen, hints, undo and `/history`."""
