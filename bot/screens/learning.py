"""The buttons that lead to lessons and puzzles, for any screen to show."""
