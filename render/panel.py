"""The panel beside the table: the hand, the stock, the piles down and the memory aid's tally."""

from collections.abc import Callable
from functools import lru_cache

from engine import MAX_DOWN, Card, Game, Outcome, Placement, Suit
from render import cards, icons
from render.pen import Pen, grown
from render.sprites import Sprite, beside, blank, stack
from render.themes import Look

PANEL_WIDTH = 154
_MIDDLE = PANEL_WIDTH / 2
_TALLY = (PANEL_WIDTH // 2, 40)
_HAND_HEIGHT = 164


def _pen(look: Look, height: int) -> Pen:
    return Pen.on(look, (PANEL_WIDTH, height), look.shade)


@lru_cache(maxsize=16)
def sign(look: Look, icon: Callable[[Pen], None] | None) -> Sprite:
    """Draw the icon that replaces the hand once there is no card to place."""
    pen = _pen(look, _HAND_HEIGHT)
    if icon:
        icon(pen.at(_MIDDLE, _HAND_HEIGHT / 2, 52))
    return pen.sprite()


@lru_cache(maxsize=128)
def hand(look: Look, card: Card | None, stuck: bool) -> Sprite:
    """Draw the card in hand, the card that could go nowhere, or the sign of any other loss."""
    if card is None:
        return sign(look, icons.loss)
    pen = _pen(look, _HAND_HEIGHT)
    held = pen.at(_MIDDLE - 60, 14, 1.25)
    held.outline(grown(cards.CARD, 7), look.danger if stuck else look.white, 17, 4 if stuck else 2.5)
    cards.whole(held, card)
    if stuck:
        icons.no_entry(pen.at(122, 131, 26))
    return pen.sprite()


@lru_cache(maxsize=160)
def stock(look: Look, count: int, fault: bool, compact: bool) -> Sprite:
    """Draw the stock as a heap that gets thinner, with its number of cards."""
    pen = _pen(look, 72 if compact else 170)
    heap = pen.at(14, 6, 0.48) if compact else pen.at(_MIDDLE - 38, 8, 0.8)
    if count:
        for layer in range((count + 9) // 10, 0, -1):
            heap.box((0, 5 * layer, 96, 102 + 5 * layer), look.edge, cards.CORNER)
            heap.box((0, 0, 96, 98.6 + 5 * layer), look.shade, cards.CORNER)
        cards.whole(heap, None)
    else:
        heap.dashes(cards.CARD, look.danger if fault else look.faint, 14, 5)
        if fault:
            icons.warning(heap.at(48, 51, 27))
    x, y, size = (107, 35, 50) if compact else (_MIDDLE, 138, 56)
    pen.text(x, y, str(count), size, look.danger if fault else look.white)
    return pen.sprite()


@lru_cache(maxsize=96)
def meter(look: Look, down: int, pending: bool, compact: bool) -> Sprite:
    """Draw four slots that fill as piles turn face down. With `pending`, the count is that of a preview."""
    pen = _pen(look, 92 if compact else 172)
    over = down > MAX_DOWN
    for slot in range(MAX_DOWN):
        row, column = divmod(slot, 2)
        small = pen.at(13 + 33 * slot, 8, 0.3) if compact else pen.at(31 + 49 * column, 12 + 51 * row, 0.45)
        if slot < down:
            cards.miniature_back(small)
        else:
            small.outline(cards.CARD, look.faint, 18, 8)
    if over and not compact:
        icons.warning(pen.at(_MIDDLE, 58, 30))
    colour = look.danger if over else look.gold if pending or down == MAX_DOWN else look.white
    y, size = (66, 38) if compact else (142, 44)
    pen.text(_MIDDLE, y, f"{down}/{MAX_DOWN}", size, colour)
    if pending:
        pen.dashes((18, y - 24, PANEL_WIDTH - 18, y + 25), look.gold, 12, 3)
    return pen.sprite()


@lru_cache(maxsize=160)
def _tally(look: Look, rank: int, left: int) -> Sprite:
    pen = Pen.on(look, _TALLY, look.shade)
    pen.text(22, 20, Card(rank, Suit.SPADES).rank_name, 30, look.white if left else look.faint)
    for copy in range(4):
        row, column = divmod(copy, 2)
        x, y = 48 + 14 * column, 13 + 14 * row
        if copy < left:
            pen.disc(x, y, 5.7, look.gold)
        else:
            pen.disc(x, y, 2, look.faint)
    return pen.sprite()


def side_panel(look: Look, game: Game, pending: Placement | None, *, memory_aid: bool) -> Sprite:
    down = len((game.board.after(pending) if pending else game.board).down)
    stuck = game.outcome is Outcome.STUCK
    held = hand(look, game.hand or game.stuck_card, stuck) if game.score is None else sign(look, icons.star)
    heap = stock(look, game.cards_left, game.outcome is Outcome.STOCK_EMPTY, memory_aid)
    limit = meter(look, down, pending is not None, memory_aid)
    gap = blank(look, look.shade, PANEL_WIDTH, 11)
    if not memory_aid:
        return stack(gap, held, gap, heap, gap, limit, gap)
    tallies = [_tally(look, rank, left) for rank, left in game.ranks_left().items()]
    return stack(gap, held, heap, limit, beside(stack(*tallies[:5]), stack(*tallies[5:])), gap)
