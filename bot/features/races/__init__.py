"""Races: a group on the same fresh deals, one deal a round."""
