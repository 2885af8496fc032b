"""A DEFLATE code (RFC 1951) in which every token fills whole bytes.

Compressing is most of the cost of a PNG. With this code each row of a sprite is compressed once, and the rows of any
sprites can be joined as they are into a stream that every PNG reader accepts. A token is one pixel, a run of the
pixel to the left, or a copy of the pixels above.
"""

import re
from functools import lru_cache

WIDTH = 660
"""The width of every picture. It is part of the code, which says "above" as a distance."""
STRIDE = WIDTH + 1
"""A row of a PNG starts with a byte that names its filter."""
COLOURS = 126
"""How many pixel values fit beside the other tokens. Fewer colours leave short tokens for longer matches."""

_END = 256
# The extra bits of each length symbol. Its own code is as long as makes whole bytes with them and a distance's bit.
_EXTRA_BITS = [0] * 8 + [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4 + [5] * 4
_CODE_LENGTHS = (
    [8] * COLOURS + [0] * (_END - COLOURS) + [9] + [(7 if extra < 4 else 15) - extra for extra in _EXTRA_BITS]
)
# Symbol 0 is a distance of 1. Symbol 18 is a distance from 513 to 768, with eight extra bits.
_DISTANCE_LENGTHS = [1] + [0] * 17 + [1]
_SHORTEST, _LONGEST = 3, 257


def _number(value: int, bits: int) -> str:
    """Bits are kept as text in the order of the stream, where a number's lowest comes first."""
    return "".join(str(value >> bit & 1) for bit in range(bits))


def _packed(bits: str) -> bytes:
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def _canonical_codes(lengths: list[int]) -> dict[int, str]:
    codes, code, previous = {}, 0, 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths) if length):
        code <<= length - previous
        codes[symbol] = f"{code:0{length}b}"
        code, previous = code + 1, length
    return codes


_CODES = _canonical_codes(_CODE_LENGTHS)


def _header() -> bytes:
    last_block, own_code = "1", _number(2, 2)
    counts = _number(len(_CODE_LENGTHS) - 257, 5) + _number(len(_DISTANCE_LENGTHS) - 1, 5) + _number(19 - 4, 4)
    # The lengths are themselves coded: no repeat symbols, and four bits for each of 0 to 15.
    length_code = _number(0, 3) * 3 + _number(4, 3) * 16
    lengths = "".join(f"{length:04b}" for length in _CODE_LENGTHS + _DISTANCE_LENGTHS)
    bits = last_block + own_code + counts + length_code + lengths
    empty_block = "0" + _number(1, 2) + "0" * 7
    # Three of these in front make the header end with a byte.
    return _packed(3 * empty_block + bits)


def _matches(distance: str) -> dict[int, bytes]:
    """The token for each length of a match at one distance."""
    lengths = (
        _CODES[symbol] + _number(value, extra)
        for symbol, extra in enumerate(_EXTRA_BITS, _END + 1)
        for value in range(1 << extra)
    )
    return {length: _packed(bits + distance) for length, bits in enumerate(lengths, _SHORTEST)}


HEADER, END = _header(), _packed(_CODES[_END])
PIXELS = b"".join(_packed(_CODES[value]) for value in range(COLOURS)).ljust(256, b"\0")
"""The token of each pixel value, as a table for `bytes.translate`."""
_RUNS, _COPIES = _matches("0"), _matches("1" + _number(STRIDE - 513, 8))

# In a map of likenesses a pixel is 1 if it equals the one above, 2 if the one to its left, and 3 if both.
# A run is a byte shorter than a copy, so it is preferred unless a copy covers the whole run and goes further.
_REPEAT = b"{%d,%d}+" % (_SHORTEST, _LONGEST)
_RUN, _COPY = b"[\2\3]" + _REPEAT, b"[\1\3]" + _REPEAT
_MATCH = re.compile(b"(?=\3*+\1)%b|(%b)" % (_COPY, _RUN))
_AS_ABOVE, _AS_LEFT = b"\1" + bytes(255), b"\2" + bytes(255)
# What lies beyond a sprite's edge is not known, so it gets a value that no pixel has.
_UNKNOWN = b"\xff"
_WIDEST_KEPT = 120


def _likenesses(row: bytes, above: bytes) -> bytes:
    # As long integers, whole rows are compared in one step.
    def marks(neighbours: bytes, table: bytes) -> int:
        differences = int.from_bytes(row) ^ int.from_bytes(neighbours)
        return int.from_bytes(differences.to_bytes(len(row)).translate(table))

    return (marks(above, _AS_ABOVE) | marks(_UNKNOWN + row[:-1], _AS_LEFT)).to_bytes(len(row))


def _compressed(row: bytes, above: bytes) -> bytes:
    pixels, done = row.translate(PIXELS), 0
    tokens: list[bytes] = []
    for match in _MATCH.finditer(_likenesses(row, above)):
        start, end = match.span()
        tokens += (pixels[done:start], (_RUNS if match.lastindex else _COPIES)[end - start])
        done = end
    return b"".join(tokens) + pixels[done:]


# A new tile is mostly rows that other tiles have too: those of its card, or those of its marks.
_kept = lru_cache(maxsize=16_000)(_compressed)


def compressed_rows(values: bytes, width: int) -> tuple[bytes, ...]:
    """Each row of a rectangle of pixel values, as tokens that refer to nothing outside the rectangle."""
    rows = [values[start : start + width] for start in range(0, len(values), width)]
    return tuple(map(_kept if width <= _WIDEST_KEPT else _compressed, rows, [_UNKNOWN * width, *rows]))
