"""Duels: two players on one fresh deal, each in their own time."""
