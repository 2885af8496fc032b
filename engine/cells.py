"""The 49 cells of the table and their notation."""

import re
import unicodedata
from typing import NamedTuple

SIDE = 7
_LETTERS = "ABCDEFG"
_GAP = r"[\s\-\u2010-\u2015\u2212_.,:;/]*"
_TYPED = re.compile(rf"(?:([A-G]){_GAP}([1-7])|([1-7]){_GAP}([A-G]))[.!]?")
_CYRILLIC_AND_GREEK = str.maketrans("\u0410\u0412\u0421\u0415\u0391\u0392\u0395\u03dc", "ABCEABEF")
"""The capitals that look just like a column's letter. A player cannot see that they typed another one."""


def _tidied(text: str) -> str:
    # Phone keyboards and pasted text bring invisible direction marks and joiners along.
    visible = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return visible.strip().upper().translate(_CYRILLIC_AND_GREEK)


class UnreadableCell(ValueError):
    """The text names no cell from A1 to G7."""


class Cell(NamedTuple):
    """A spot on the table. Its row and its column count from 1, and cells sort in reading order."""

    row: int
    column: int

    @staticmethod
    def parse(text: str) -> "Cell":
        """Read a cell as people type it: `E4`, `e4`, ` E 4 `, `4e`, `e-4`, or in full-width or look-alike letters."""
        if cell := _BY_NAME.get(text):
            return cell
        match = _TYPED.fullmatch(_tidied(text))
        if match is None:
            raise UnreadableCell(f"{text!r} is not a cell. Write a column, A to G, and a row, 1 to 7, such as E4.")
        return _BY_NAME[(match[1] or match[4]) + (match[2] or match[3])]

    def completes(self, typed: str) -> bool:
        """Whether what has been typed so far could still become this cell."""
        name = str(self)
        return re.sub(_GAP, "", _tidied(typed)) in ("", name[0], name[1], name, name[::-1])

    @property
    def letter(self) -> str:
        """The name of the cell's column."""
        return _LETTERS[self.column - 1]

    def __str__(self) -> str:
        return _NAMES.get(self) or f"{self.letter}{self.row}"

    def __repr__(self) -> str:
        return f"<Cell {self}>" if self in NEIGHBOURS else f"Cell(row={self.row}, column={self.column})"


CELLS = tuple(Cell(row, column) for row in range(1, SIDE + 1) for column in range(1, SIDE + 1))
CENTRE = Cell(4, 4)
NEIGHBOURS = {
    cell: tuple(other for other in CELLS if abs(other.row - cell.row) + abs(other.column - cell.column) == 1)
    for cell in CELLS
}
_NAMES = {cell: f"{cell.letter}{cell.row}" for cell in CELLS}
_BY_NAME = {name: cell for cell, name in _NAMES.items()}
