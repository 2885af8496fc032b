"""A game that is going: the picture, and the window's cells as buttons laid out like it."""

from collections.abc import Callable

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.modes import game_name, screens_of
from bot.screens.parts import Component, Revision, Screen, Style, button, lines, row, small
from bot.screens.plain import plain, timestamp, verbatim
from bot.screens.viewer import Viewer
from bot.services.modes import mode_of
from bot.services.turn import Notice, Question, Turn
from data.games import GameRecord
from engine import GRID, Cell, Game


def title(viewer: Viewer, record: GameRecord) -> str:
    """Whose game it is and what it counts for."""
    t = viewer.t
    name = game_name(t, record)
    what = t("{game}, ranked", game=name) if mode_of(record).ranked else t("{game}, not ranked", game=name)
    if record.expires_at and record.result is None:
        what += " · " + t("closes {when}", when=timestamp(record.expires_at))
    return f"**{plain(viewer.actor.name)}** · {what}"


def notice(t: Words, turn: Turn) -> str | None:
    match turn.notice:
        case Notice.OUTDATED:
            return small(t("That tap was on an older board, so it changed nothing. This is the true one."))
        case Notice.UNSEEN:
            return small(t("You may not have seen this board yet, so nothing changed."))
    return None


def grid(game: Game, custom_id: Callable[[Cell], str], marked: Cell | None = None) -> list[Component | None]:
    """Each button carries its cell's name, so the grid stays clear where a narrow screen wraps a row."""
    legal, losing, board = frozenset(game.placements()), game.losing_placements, game.board

    def cell_button(cell: Cell) -> Component:
        if cell in losing:
            return button(str(cell), custom_id(cell), Style.DANGER, emoji="⚠️")
        if cell == marked:
            return button(str(cell), custom_id(cell), Style.GOOD)
        style = Style.PRIMARY if cell in legal and cell not in board else Style.PLAIN
        return button(str(cell), custom_id(cell), style, disabled=cell not in legal)

    window = board.window
    buttons, width = [cell_button(cell) for cell in window.cells()], len(window.columns)
    return [row(*buttons[start : start + width]) for start in range(0, len(buttons), width)]


def _forfeit_question(t: Words, turn: Turn) -> tuple[str, Component]:
    record, practice = turn.record, turn.other_game
    arguments = record.id, record.revision, practice.id if practice else 0
    if turn.question is Question.FORFEIT_FOR_HINT:
        asking, confirm = t("**Take a hint?**"), Action.HINT_AND_FORFEIT.id(*arguments)
    else:
        asking, confirm = t("**Take the move back?**"), Action.UNDO_AND_FORFEIT.id(*arguments)
    asking += " " + t("This game then counts as a loss, and you play on as practice.")
    if practice:
        asking += " " + t("That replaces your practice game on {code}.", code=verbatim(practice.code))
    return asking, button(t("Go on unranked"), confirm, Style.DANGER)


def _question(t: Words, turn: Turn) -> tuple[str, Component]:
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
            button(t("Replace"), Action.REPLACE.id(turn.replacement_id), Style.DANGER),
        )
    if turn.question is not Question.RESIGN:
        return _forfeit_question(t, turn)
    resign = Action.RESIGN_SURE.id(record.id, record.revision)
    mode = screens_of(record)
    return mode.resign_question(t), button(mode.resign_label(t), resign, Style.DANGER)


def _remark(t: Words, turn: Turn) -> str | None:
    if turn.cell:
        would = describe.effect(t, turn.game.preview(turn.cell), made=False)
        if turn.expected_score is None:
            return would + " " + t("**Tap {cell} again to place it.**", cell=turn.cell)
        return f"💡 {would} " + t("Played well, expect a score of about **{score}**.", score=round(turn.expected_score))
    if turn.other_game and turn.other_game.expires_at:
        closes = timestamp(turn.other_game.expires_at)
        return t("Daily #{day} is unfinished, and closes {when}.", day=turn.other_game.day, when=closes)
    if turn.game.cards_left + 1 < GRID * GRID - len(turn.game.board):
        lost = t("Too few cards are left to fill the grid.")
        return small(" ".join(filter(None, [lost, screens_of(turn.record).reason_to_play_on(t)])))
    return small(t("New here? The tutorial takes two minutes, and this game will wait.")) if turn.first_ever else None


def _tools(t: Words, turn: Turn) -> Component | None:
    record, earlier = turn.record, turn.other_game
    now = record.id, record.revision
    return row(
        button(t("Tutorial"), Action.TUTORIAL.id(), Style.GOOD) if turn.first_ever else None,
        button(t("Finish #{day}", day=earlier.day), Action.SHOW.id(earlier.id), Style.GOOD) if earlier else None,
        button(t("Hint"), Action.HINT.id(*now)) if mode_of(record).allows_help else None,
        button(t("Undo"), Action.UNDO.id(*now)) if mode_of(record).allows_help and record.moves else None,
        None if turn.first_ever else button(t("Rules"), Action.HELP.id()),
        button(screens_of(record).resign_label(t), Action.RESIGN.id(*now)),
    )


def board_screen(viewer: Viewer, turn: Turn) -> Screen:
    t, record, game = viewer.t, turn.record, turn.game
    hint = turn.cell if turn.expected_score is not None else None
    remark: str | None
    if turn.question:
        remark, confirm = _question(t, turn)
        tools = row(button(t("Keep playing"), Action.SHOW.id(record.id), Style.GOOD), confirm)
    else:
        remark, tools = lines(notice(t, turn), _remark(t, turn)), _tools(t, turn)

    place = Action.PLACE.id(record.id, record.revision, "")

    def custom_id(cell: Cell) -> str:
        return Action.PLACE_PREVIEWED.id(record.id, record.revision, cell) if cell == turn.cell else f"{place}{cell}"

    last_move = game.last and small(describe.effect(t, game.last))
    # A chat is anchored at its foot, so all text stands above the grid, where it moves no button under a thumb.
    return Screen(
        [
            lines(title(viewer, record), last_move, describe.status(t, game, spoken=viewer.text_only)),
            viewer.board(game, hint=hint, preview=turn.cell),
            remark,
            *(grid(game, custom_id, turn.cell) if turn.question in (None, Question.LOSE) else []),
            tools,
        ],
        private=record.private or turn.in_private,
        game=Revision(record.id, record.revision),
    )
