"""A game that is going: the picture, and the window's cells as buttons laid out like it."""

from bot.locales import Words
from bot.screens import telling
from bot.screens.actions import Action
from bot.screens.parts import Component, Picture, Screen, Style, button, lines, row, small
from bot.screens.plain import plain, verbatim
from bot.services.turn import Notice, Question, Turn
from data.games import GameRecord, Kind
from engine import Cell
from render import board_png


def title(t: Words, record: GameRecord, name: str) -> str:
    """Whose game it is and what it counts for."""
    if record.kind is Kind.PRACTICE:
        what = t("Practice on {code}, not ranked", code=verbatim(record.code))
    else:
        what = t("Free game, ranked")
    return f"**{plain(name)}** · {what}"


def notice(t: Words, turn: Turn) -> str | None:
    match turn.notice:
        case Notice.OUTDATED:
            return small(t("That tap was on an older board, so it changed nothing. This is the true one."))
        case Notice.UNSEEN:
            return small(t("You may not have seen this board yet, so nothing changed."))
    return None


def _cell_button(turn: Turn, cell: Cell, legal: frozenset[Cell]) -> Component:
    custom_id = Action.PLACE.id(turn.record.id, turn.record.revision, cell)
    if cell in turn.game.losing_placements:
        return button(str(cell), custom_id, Style.DANGER, emoji="⚠️")
    empty = cell in legal and cell not in turn.game.board
    return button(str(cell), custom_id, Style.PRIMARY if empty else Style.PLAIN, disabled=cell not in legal)


def _grid(turn: Turn) -> list[Component | None]:
    window, legal = turn.game.board.window, frozenset(turn.game.placements())
    return [row(*(_cell_button(turn, Cell(r, c), legal) for c in window.columns)) for r in window.rows]


def _question(t: Words, turn: Turn, replace_id: str) -> tuple[str, Component]:
    record = turn.record
    if turn.question is Question.LOSE and turn.cell:
        down = len(turn.game.board.after(turn.game.preview(turn.cell)).down)
        return (
            t("⚠️ **{cell} loses the game:** {down} piles would be face down.", cell=turn.cell, down=down),
            button(t("Place and lose"), Action.PLACE_AND_LOSE.id(record.id, record.revision, turn.cell), Style.DANGER),
        )
    if turn.question is Question.REPLACE:
        return (
            t("**Replace this practice game?** You can have one going at a time."),
            button(t("Replace"), replace_id, Style.DANGER),
        )
    resign = Action.RESIGN_SURE.id(record.id, record.revision)
    if record.kind is Kind.PRACTICE:
        return t("**Leave this practice game?** It counts for nothing."), button(t("Leave"), resign, Style.DANGER)
    return t("**Resign this game?** It counts as a loss."), button(t("Resign"), resign, Style.DANGER)


def board_screen(t: Words, name: str, turn: Turn, replace_id: str = "") -> Screen:
    """`replace_id` is the custom ID that goes ahead, where the question is whether to replace this game."""
    record, game = turn.record, turn.game
    if turn.question:
        asking, confirm = _question(t, turn, replace_id)
        tools = row(button(t("Keep playing"), Action.SHOW.id(record.id), Style.GOOD), confirm)
    else:
        asking = None
        leave = t("Leave") if record.kind is Kind.PRACTICE else t("Resign")
        tools = row(button(t("Rules"), Action.HELP.id()), button(leave, Action.RESIGN.id(record.id, record.revision)))
    heading = lines(title(t, record, name), telling.status(t, game))
    picture = Picture("board.png", board_png(game, preview=turn.cell), telling.alt_text(t, game))
    # Lines that come and go stand below the grid, so that they move no button under a thumb.
    last_move = small(telling.effect(t, game.last)) if game.last else None
    below = asking or lines(notice(t, turn), last_move)
    return Screen([heading, picture, *_grid(turn), below, tools], private=record.private)
