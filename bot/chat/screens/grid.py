"""The cells as buttons, laid out like the picture.

A screen is made with named buttons, which work everywhere. `with_cards` puts the cards on them as it goes out.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.chat.screens.parts import Component, Screen, Style
from engine import Board, Cell, Game, Window
from render.emoji import BACK, GAP

Emoji = Mapping[tuple[str, bool], Component]
"""Discord's emoji for each `render.emoji.Face`."""

_NEW_PILE, _COVERS, _LOSES, _MARKED = map(int, (Style.PRIMARY, Style.PLAIN, Style.DANGER, Style.GOOD))
_STRIKE = "\u0336"
"""Draws a line through the character before it, and takes no width."""


class _Cells(dict[str, Any]):
    """A row of named buttons that remembers what lies on each cell."""

    __slots__ = ("faces",)
    faces: list[tuple[str, bool]]

    def with_cards(self, emoji: Emoji) -> Component:
        buttons = []
        for named, face in zip(self["components"], self.faces, strict=True):
            button = named.copy()
            del button["label"]
            button["emoji"] = emoji[face]
            buttons.append(button)
        return {"type": 1, "components": buttons}


def within_reach(board: Board) -> Window:
    """The board's window without the rows and columns that no card can go in yet."""
    (rows, columns), window = zip(*board, strict=True), board.window
    return Window(
        range(max(window.rows.start, min(rows) - 1), min(window.rows.stop, max(rows) + 2)),
        range(max(window.columns.start, min(columns) - 1), min(window.columns.stop, max(columns) + 2)),
    )


def grid(
    game: Game,
    custom_id: Callable[[Cell], str],
    marked: Cell | None = None,
    *,
    named: bool = False,
    strike: bool = False,
) -> list[Component]:
    """Make the cells' buttons: blue starts a pile, grey covers one, red loses, and `marked` is green.

    With `named`, the buttons keep their names. A button holds a name or a card and never both, so that the columns line
    up and five fit on a narrow phone. For the same reason `strike` draws a line through a losing cell's name, and puts
    no sign beside it.
    """
    legal, losing, board = frozenset(game.placements()), game.losing_placements, game.board
    window = within_reach(board)
    cells, width = window.cells(), len(window.columns)
    rows: list[Component] = []
    for start in range(0, len(cells), width):
        buttons: list[Component] = []
        faces = []
        for cell in cells[start : start + width]:
            name, loses = str(cell), cell in losing
            if cell in board:
                top, _, face_up = board[cell]
                sign, style = top.rank_name if face_up else BACK, _COVERS
            else:
                sign, style = (name, _NEW_PILE) if cell in legal else (GAP, _COVERS)
            style = _LOSES if loses else _MARKED if cell == marked else style
            label = _STRIKE.join(name) + _STRIKE if strike and loses else name
            buttons.append({"type": 2, "style": style, "label": label, "custom_id": custom_id(cell)})
            if cell not in legal:
                buttons[-1]["disabled"] = True
            faces.append((sign, loses))
        row = _Cells(type=1, components=buttons)
        row.faces = faces
        rows.append(dict(row) if named else row)
    return rows


def with_cards(screen: Screen, emoji: Emoji) -> Screen | None:
    """The screen with what lies on each cell in place of its name. None if it has no such buttons."""
    if not any(isinstance(part, _Cells) for part in screen.parts):
        return None
    parts = [part.with_cards(emoji) if isinstance(part, _Cells) else part for part in screen.parts]
    return replace(screen, parts=parts)
