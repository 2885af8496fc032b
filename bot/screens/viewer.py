"""Whom a screen is for."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.locales import Words
from bot.screens import telling
from bot.screens.parts import Picture, lines
from bot.services.seat import Seat
from engine import Cell, Game
from render import Theme, board_png


@dataclass(frozen=True, slots=True)
class Viewer:
    t: Words
    seat: Seat

    @property
    def theme(self) -> Theme:
        return Theme(self.seat.preferences.theme)

    @property
    def text_only(self) -> bool:
        return self.seat.preferences.text_only

    def picture(self, name: str, draw: Callable[[], bytes], description: str) -> Picture | str:
        """A picture with its description as alt text, or only the description."""
        return description if self.text_only else Picture(name, draw(), description)

    def board(
        self, game: Game, *, hint: Cell | None = None, preview: Cell | None = None, stopped: bool = False
    ) -> Picture | str:
        """A position in the viewer's deck, or in words."""
        t, aid = self.t, self.seat.preferences.memory_aid
        described = [*telling.rows(t, game.board, aid), *([] if stopped else telling.choices(t, game))]
        if aid:
            described.append(telling.ranks_left(t, game))
        if self.text_only:
            return lines(*described)
        png = board_png(game, theme=self.theme, hint=hint, preview=preview, memory_aid=aid, stopped=stopped)
        return Picture("board.png", png, " ".join([telling.status(t, game, spoken=True) + ".", *described]))
