"""The custom IDs in and around a review."""

from typing import NamedTuple

from bot.chat.screens.actions import Link
from bot.features.coaching.screens.actions import Action

OWN = "own"


class Links(NamedTuple):
    """Names a finished game: one of the viewer's own, or one that a `reviewable` function finds."""

    source: str
    id: int

    def overview(self, *, in_place: bool = False) -> str:
        if self.source == OWN:
            return Link.REVIEW.id(self.id, in_place)
        return Action.REVIEW_OF.id(*self, in_place)

    def moves(self) -> str:
        return Action.MOVES.id(*self)

    def step(self, control: int, *index: int) -> str:
        """A move's custom ID. `control` keeps a message's IDs distinct. A menu's options supply the index."""
        if self.source == OWN:
            return Action.STEP.id(self.id, control, *index)
        return Action.STEP_OF.id(*self, control, *index)

    def replay(self) -> str:
        return Link.REPLAY.id(self.id, False) if self.source == OWN else Action.REPLAY_OF.id(*self)
