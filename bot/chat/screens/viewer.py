"""The reader of a screen, with their language and their display settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.chat.screens import describe
from bot.chat.screens.grid import grid
from bot.chat.screens.parts import Component, Picture, PositionInWords, lines
from bot.core.actor import Actor
from bot.locales import Words
from data.games import Kind
from engine import Cell, Game
from render import board_png
from render.themes import Theme


@dataclass(frozen=True, slots=True)
class Viewer:
    t: Words
    actor: Actor
    mode_screens: Mapping[Kind, Any] = field(default_factory=dict)
    """The words and buttons of each kind of game, which a screen needs if it shows or names a stored game."""

    @property
    def theme(self) -> Theme:
        return Theme(self.actor.preferences.theme)

    @property
    def text_only(self) -> bool:
        return self.actor.preferences.text_only

    def picture(
        self, name: str, draw: Callable[[], bytes], description: str, *, position: bool = True
    ) -> Picture | str:
        """A picture with its description as alt text, or only the description."""
        if self.text_only:
            return PositionInWords(description) if position else description
        return Picture(name, draw(), description, position)

    def board(
        self,
        game: Game,
        *,
        hint: Cell | None = None,
        preview: Cell | None = None,
        stopped: bool = False,
        confetti: bool = True,
    ) -> Picture | str:
        """A position in the viewer's deck, or in words."""
        t, aid = self.t, self.actor.preferences.memory_aid
        described = [*describe.rows(t, game.board, aid), *([] if stopped else describe.choices(t, game))]
        if aid:
            described.append(describe.ranks_left(t, game))
        text = lines(*described)
        if self.text_only:
            return PositionInWords(text)
        png = board_png(
            game, theme=self.theme, hint=hint, preview=preview, memory_aid=aid, stopped=stopped, confetti=confetti
        )
        alt = " ".join([describe.status(t, game, spoken=True) + ".", *described])
        return Picture("board.png", png, alt, text=text)

    def grid(self, game: Game, custom_id: Callable[[Cell], str], hint: Cell | None = None) -> list[Component]:
        """The cells' buttons. A screen reader needs their plain names, and the text tells it which cells lose."""
        named = self.actor.preferences.named_buttons or self.text_only
        return grid(game, custom_id, hint, named=named, strike=not self.text_only)
