"""Looking back on a game: reviews, accuracy, replays and best lines."""
