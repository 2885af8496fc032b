"""The coach's own games, which take long enough to be shared."""

from functools import cache

from coach import play_blind
from engine import deal


@cache
def blind_games():
    return [play_blind(deal(f"line {number}")) for number in range(3)]
