"""The board that a channel plays together, and its last screen."""

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions
from bot.chat.screens.parts import Component, Screen, Style, button, lines, note, row, small
from bot.chat.screens.plain import plain, timestamp, verbatim
from bot.chat.screens.refusals import explain
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.coaching.screens.links import Links
from bot.features.together.service import Poll, VoteEnding, VoteReason, tally
from bot.locales import Words, translatable
from data.players import Preferences
from data.votes import VoteGame
from engine import Cell, Game


class Action(Actions):
    VOTE = "vote"
    VOTE_AND_LOSE = "vote!"
    VOTE_COPY = "votecopy"
    VOTE_END = "voteend"
    VOTE_END_SURE = "voteend!"
    VOTE_AGAIN = "voteagain"


explain(
    {
        VoteReason.VOTE_ALONE: translatable(
            "Nobody else can see this chat. Use `/together` in a server or a chat with friends."
        ),
        VoteReason.VOTE_GONE: translatable("That game is no longer stored. Start a new one with `/together`."),
        VoteReason.BAD_TURN_LENGTH: translatable("A turn takes from 10 seconds to a day, which is 86400 seconds."),
        VoteReason.NOT_YOURS_TO_END: translatable(
            "Only whoever started this game, or someone with Manage Server, can end it."
        ),
        VoteReason.VOTE_ELSEWHERE: translatable("That game is in another server or chat."),
    }
)


REVIEW_SOURCE = "vote"
_CELLS_SHOWN = 5
_NAMES_SHOWN = 20


def channel_viewer(t: Words, record: VoteGame) -> Viewer:
    """The public board is the same for all. Anyone can ask for a private copy, in their own settings."""
    everyone = Actor(0, "", record.channel_id, record.server_id, preferences=Preferences(text_only=record.text_only))
    return Viewer(t, everyone)


def _votes(t: Words, poll: Poll) -> str:
    """Always two lines, so that the message keeps its height under the voters' thumbs."""
    record = poll.record
    if not poll.votes or record.closes_at is None:
        closes = t("The turn closes {length} after the first vote.", length=t.duration(record.turn_length))
        return lines(t("🗳️ **Tap a cell to vote.**"), small(closes))
    (leader, most), *rest = tally(poll.votes)
    counts = [f"**{leader} ×{most}**", *(f"{cell} ×{count}" for cell, count in rest[: _CELLS_SHOWN - 1])]
    closes = t("Closes {when}.", when=timestamp(record.closes_at))
    if poll.awaited:
        closes = t.plural(
            "Closes {when}, or when {n} more has voted.",
            "Closes {when}, or when {n} more have voted.",
            poll.awaited,
            when=timestamp(record.closes_at),
        )
    return lines("🗳️ " + " · ".join(counts + ["…"] * (len(rest) >= _CELLS_SHOWN)), small(closes))


def _head(viewer: Viewer, poll: Poll) -> str:
    t, game = viewer.t, poll.game
    return lines(
        t("**Together** · turn {number}", number=poll.record.turn + 1),
        game.last and small(describe.effect(t, game.last)),
        describe.status(t, game, spoken=viewer.text_only),
    )


def _grid(viewer: Viewer, poll: Poll, marked: Cell | None) -> list[Component]:
    return viewer.grid(poll.game, lambda cell: Action.VOTE.id(poll.record.id, poll.record.turn, cell), marked)


def _copy_button(t: Words, game_id: int) -> Component:
    return button(t("My copy"), Action.VOTE_COPY.id(game_id))


def poll_screen(viewer: Viewer, poll: Poll) -> Screen:
    t, record, leader = viewer.t, poll.record, tally(poll.votes)[0][0] if poll.votes else None
    guest = t("I’m only on someone’s account here, so after a quiet quarter of an hour it takes a tap to update this.")
    return Screen(
        [
            lines(_head(viewer, poll), small(guest) if record.guest else None),
            viewer.board(poll.game, preview=leader),
            _votes(t, poll),
            *_grid(viewer, poll, leader),
            row(_copy_button(t, record.id), button(t("End"), Action.VOTE_END.id(record.id))),
        ],
        private=False,
    )


def too_late(t: Words) -> str:
    return t("That turn had closed, so your vote counts for nothing.")


def too_late_note(t: Words, game_id: int) -> Screen:
    """Its button leads on from an old board that the bot could neither edit nor delete."""
    return note(too_late(t), _copy_button(t, game_id))


def copy_screen(viewer: Viewer, poll: Poll, *, late: bool = False, losing: Cell | None = None) -> Screen:
    """The board for one voter, with their own vote marked. `losing` is a cell that they must confirm."""
    t, record, game = viewer.t, poll.record, poll.game
    own = next((vote.cell for vote in poll.votes if vote.user_id == viewer.actor.user_id), None)
    refresh = Action.VOTE_COPY.id(record.id)
    if losing:
        down = len(game.board.after(game.preview(losing)).down)
        remark = t("⚠️ **{cell} loses the game:** {down} piles would be face down.", cell=losing, down=down)
        confirm = button(t("Vote for it"), Action.VOTE_AND_LOSE.id(record.id, record.turn, losing), Style.DANGER)
        tools = row(button(t("Back"), refresh, Style.GOOD), confirm)
    else:
        mine = t("Your vote: **{cell}**", cell=own) if own else None
        remark, tools = lines(too_late(t) if late else None, mine, _votes(t, poll)), row(button(t("Refresh"), refresh))
    return Screen(
        [_head(viewer, poll), viewer.board(game, preview=losing or own), remark, *_grid(viewer, poll, own), tools]
    )


def end_question(t: Words, game_id: int) -> Screen:
    keep = button(t("Keep playing"), Action.VOTE_COPY.id(game_id), Style.GOOD)
    return note(
        t("**End this game for everyone?**"),
        keep,
        button(t("End it"), Action.VOTE_END_SURE.id(game_id), Style.DANGER),
    )


def pace_kept(t: Words, record: VoteGame) -> Screen:
    said = t(
        "This game’s turns stay at {length}: only its starter or an admin can change that.",
        length=t.duration(record.turn_length),
    )
    return note(said)


def outcome(t: Words, game: Game) -> str:
    if game.score is not None:
        return t("won with {score}", score=game.score)
    return t("lost") if game.outcome else t("ended early")


def _players(t: Words, names: list[str]) -> str | None:
    shown = [plain(name, 24) for name in names[:_NAMES_SHOWN]]
    if len(names) > len(shown):
        shown.append(t.plural("{n} other", "{n} others", len(names) - len(shown)))
    return t("Played by {names}.", names=t.join(shown)) if shown else None


def vote_ending_screen(viewer: Viewer, ending: VoteEnding) -> Screen:
    t, record, game, coachs = viewer.t, ending.record, ending.game, ending.coachs_game
    heading = f"### {'🎉 ' if game.score is not None else ''}" + t("Together · {outcome}", outcome=outcome(t, game))
    coach = t("The coach is still playing this deal.")
    if coachs:
        coach = t("On the same deal, the coach **{outcome}**.", outcome=outcome(t, coachs))
    links = Links(REVIEW_SOURCE, record.id)
    return Screen(
        [
            lines(heading, coach),
            viewer.board(game, stopped=game.outcome is None),
            lines(_players(t, ending.names), small(t("Deal {code}", code=verbatim(record.code)))),
            row(
                button(t("Play again"), Action.VOTE_AGAIN.id(record.id), Style.PRIMARY),
                button(t("Review"), links.overview()) if record.moves else None,
                button(t("Replay"), links.replay()) if record.moves else None,
            ),
        ]
    )
