"""A game that is going: the picture, and the cells as buttons laid out like it."""

from datetime import timedelta

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, Revision, Screen, Style, button, lines, row, small
from bot.chat.screens.plain import plain
from bot.chat.screens.viewer import Viewer
from bot.core.turn import Notice, Question, Turn
from bot.features.play.screens import reasons
from bot.features.play.screens.actions import Action
from bot.features.play.screens.mode import deadline, game_name, screens_of
from bot.locales import Words
from data.games import Experience, GameRecord
from engine import Cell, Game

_PRESSING = timedelta(hours=2)


def title(viewer: Viewer, record: GameRecord) -> str:
    """Say whose game it is, and which. A deadline takes an extra line, so a distant one is said only once."""
    now, end = viewer.actor.asked_at, record.expires_at
    closes = None if record.moves and now and end and end - now > _PRESSING else deadline(viewer, record)
    return " · ".join(filter(None, [f"**{plain(viewer.actor.name)}**", game_name(viewer, record), closes]))


def notice(t: Words, turn: Turn) -> str | None:
    match turn.notice:
        case Notice.OUTDATED:
            return small(t("That tap was on an older board, so it changed nothing. This is the current one."))
        case Notice.UNSEEN:
            return small(t("Nothing changed, in case you had not seen this board yet. Try again."))
        case Notice.LOOKED_AWAY:
            return t("⚠️ You were looking at another board, so nothing changed. Here is your game: try again.")
    return None


def _forfeit_question(t: Words, turn: Turn) -> tuple[str, Component]:
    record, practice = turn.record, turn.other_game
    arguments = record.id, record.revision, practice.id if practice else 0
    if turn.question is Question.FORFEIT_FOR_HINT:
        asking, confirm = t("**Take a hint?**"), Action.HINT_AND_FORFEIT.id(*arguments)
        label = t("Take the hint")
    else:
        asking, confirm = t("**Take the move back?**"), Action.UNDO_AND_FORFEIT.id(*arguments)
        label = t("Undo the move")
    asking += " " + t("This game then counts as a loss, and you play on as practice, which is not ranked.")
    if practice:
        asking += " " + t("That ends your other practice game.")
    return asking, button(label, confirm, Style.DANGER)


def _question(viewer: Viewer, turn: Turn) -> tuple[str, Component]:
    t = viewer.t
    record = turn.record
    if turn.question is Question.LOSE and turn.cell:
        lose = Action.PLACE_AND_LOSE.id(record.id, record.revision, turn.cell)
        return describe.would_lose(t, turn.game, turn.cell), button(t("Place and lose"), lose, Style.DANGER)
    if turn.question is Question.REPLACE:
        asking = t("**Replace this practice game?** You can have one going at a time.")
        return asking, button(t("Replace"), Action.REPLACE.id(turn.replacement_id), Style.DANGER)
    if turn.question is not Question.RESIGN:
        return _forfeit_question(t, turn)
    resign = Action.RESIGN_SURE.id(record.id, record.revision)
    mode = screens_of(viewer, record)
    return mode.resign_question(t), button(mode.resign_label(t), resign, Style.DANGER)


def _needs_the_tip(game: Game) -> bool:
    """Whether a pile can be started safely, and the player has not just started one."""
    just_started = game.last is not None and game.board[game.last.cell].height == 1
    return not just_started and any(cell not in game.board for cell in game.safe_placements())


def _guidance(viewer: Viewer, turn: Turn) -> str | None:
    """Tips for a player who has not won yet. The first board has room for two lines, and the others for one."""
    t, record, told = viewer.t, turn.record, []
    new = record.experience is Experience.NEW
    if not record.moves and (first_time := screens_of(viewer, record).first_time(t, record)):
        told.append(small(first_time))
    if new and not record.moves:
        told.append(t("**Fill a 4×4 grid with face-up piles.**"))
    needs_the_tip = record.experience is not Experience.WON_A_GAME and _needs_the_tip(turn.game)
    # Most boards have a red cell, so after the first moves the colours give way to the tip.
    if new and not viewer.text_only and (len(record.moves) < 3 or (turn.game.losing_placements and not needs_the_tip)):
        told.append(small(t("Blue: new pile. Grey: stack. Red: you lose.")))
    if needs_the_tip:
        told.append(small(t("💡 Start a pile whenever it is safe.")))
    return lines(*told[: 1 if record.moves else 2])


def _remark(viewer: Viewer, turn: Turn) -> str | None:
    t, waiting = viewer.t, turn.other_game
    if turn.advice:
        return reasons.hint(t, turn.game, turn.advice)
    if turn.cell:
        would = describe.effect(t, turn.game.preview(turn.cell), made=False, why=True)
        return would + " " + t("**Tap {cell} again to place it.**", cell=turn.cell)
    if waiting and waiting.expires_at:
        return f"⏳ {game_name(viewer, waiting)} · {deadline(viewer, waiting)}"
    if describe.best_possible(turn.game) < 0:
        lost = t("Too few cards are left to win.")
        return small(" ".join(filter(None, [lost, screens_of(viewer, turn.record).reason_to_play_on(t)])))
    return _guidance(viewer, turn)


def _tools(viewer: Viewer, turn: Turn) -> list[Component | None]:
    """The buttons under the cells. A fourth in the row would wrap on a phone, so Undo replaces Rules."""
    t, record, helped, waiting = viewer.t, turn.record, turn.record.kind.casual, turn.other_game
    now = record.id, record.revision
    if helped and record.moves:
        middle = button(t("Undo"), Action.UNDO.id(*now))
    elif record.experience is Experience.NEW:
        # A hint or a preview turns a cell green, and that is then the one button to tap.
        middle = button(t("Tutorial"), Link.TUTORIAL.id(), Style.PLAIN if turn.cell else Style.GOOD)
    else:
        middle = button(t("Rules"), Link.HELP.id())
    hint = button(t("Hint"), Action.HINT.id(*now)) if helped else None
    tools = row(hint, middle, button(screens_of(viewer, record).resign_label(t), Action.RESIGN.id(*now)))
    if waiting is None:
        return [tools]
    label = t("Finish #{day}", day=waiting.day) if waiting.day else t("Back to your free game")
    return [tools, row(button(label, Link.SHOW.id(waiting.id), Style.GOOD if waiting.day else Style.PLAIN))]


def board_screen(viewer: Viewer, turn: Turn) -> Screen:
    t, record, game = viewer.t, turn.record, turn.game
    hint = turn.advice.cell if turn.advice else None
    remark: str | None
    if turn.question:
        remark, confirm = _question(viewer, turn)
        tools = [row(button(t("Keep playing"), Link.SHOW.id(record.id), Style.GOOD), confirm)]
    else:
        remark, tools = lines(notice(t, turn), _remark(viewer, turn)), _tools(viewer, turn)

    place = Action.PLACE.id(record.id, record.revision, "")

    def custom_id(cell: Cell) -> str:
        return Action.PLACE_PREVIEWED.id(record.id, record.revision, cell) if cell == turn.cell else f"{place}{cell}"

    # As in the picture, a move that is being considered replaces the last one.
    last = None if turn.cell else game.last
    last_move = last and small(describe.effect(t, last, why=record.experience is not Experience.WON_A_GAME))
    aim = screens_of(viewer, record).aim(t, record) if describe.best_possible(game) >= 0 else None
    state = lines(last_move, describe.status(t, game, spoken=viewer.text_only))
    # A chat grows upwards from the bottom, so text above the grid can change without moving a button.
    return Screen(
        [
            lines(title(viewer, record), aim and small(aim), None if hint and not viewer.text_only else state),
            viewer.board(game, hint=hint, preview=turn.cell),
            remark,
            *(viewer.grid(game, custom_id, turn.cell) if turn.question in (None, Question.LOSE) else []),
            *tools,
        ],
        private=record.private or turn.in_private,
        game=Revision(record.id, record.revision),
    )
