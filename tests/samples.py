"""The 60 recorded games, which a separate program wrote from the rules."""

import json
from pathlib import Path

from engine import Card, Cell, Game

RECORDS = [json.loads(line) for line in (Path(__file__).parent / "engine" / "games.jsonl").read_text().splitlines()]


def played(record, turns=None):
    """A recorded game after so many turns, or at its end."""
    deck = [Card.parse(name) for name in record["deck"].split()]
    return Game.replay(deck, [Cell.parse(turn["cell"]) for turn in record["turns"][:turns]])


def shortest(outcome):
    return min((record for record in RECORDS if record["outcome"] == outcome), key=lambda record: len(record["turns"]))


WINS = [record for record in RECORDS if record["outcome"] == "won"]
