"""The board that a channel plays together, and its last screen."""

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions, Link
from bot.chat.screens.names import name_list
from bot.chat.screens.parts import Component, Screen, Style, button, lines, note, row, small
from bot.chat.screens.plain import plain, timestamp, verbatim
from bot.chat.screens.refusals import explain
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.coaching.screens.links import Links
from bot.features.together.service import Poll, VoteEnding, VoteReason
from bot.locales import Words, translatable
from data.outbox import TOKEN_LASTS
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


REFUSALS = explain(
    {
        VoteReason.VOTE_GONE: translatable("That game is no longer stored. Start a new one with `/together`."),
        VoteReason.NOT_YOURS_TO_MANAGE: translatable(
            "Only whoever started this game, or someone with Manage Server, can end it or change its pace."
        ),
    }
)


REVIEW_SOURCE = "vote"
_CELLS_SHOWN = 5


def channel_viewer(t: Words, record: VoteGame) -> Viewer:
    """The viewer of the public board, which is the same for all. Anyone can ask for a copy in their own settings."""
    everyone = Actor(0, "", record.channel_id, record.server_id, preferences=Preferences(text_only=record.text_only))
    return Viewer(t, everyone)


def _closing(t: Words, poll: Poll) -> str:
    length, closes_at = t.duration(poll.record.turn_length), poll.record.closes_at
    if poll.votes and closes_at:
        if not poll.awaited:
            return t("Voting ends {when}.", when=timestamp(closes_at))
        return t.plural(
            "Voting ends {when}, or once {n} more player from last turn votes.",
            "Voting ends {when}, or once {n} more players from last turn vote.",
            poll.awaited,
            when=timestamp(closes_at),
        )
    if not poll.awaited:
        return t("Voting ends {length} after the first vote.", length=length)
    return t.plural(
        "Voting ends {length} after the first vote, or once {n} player from last turn votes.",
        "Voting ends {length} after the first vote, or once {n} players from last turn vote.",
        poll.awaited,
        length=length,
    )


def _votes(t: Words, poll: Poll) -> str:
    counts = [f"{cell} ×{count}" for cell, count in poll.tally[:_CELLS_SHOWN]]
    tally = " · ".join([f"🗳️ **{counts[0]}**", *counts[1:]]) if counts else t("🗳️ **Tap a cell to vote.**")
    tied = len(poll.tally) > 1 and poll.tally[0][1] == poll.tally[1][1]
    tie = small(t("It is a tie, so {cell} leads: it had the earlier vote.", cell=poll.tally[0][0])) if tied else None
    return lines(tally, tie, small(_closing(t, poll)))


def _head(viewer: Viewer, game: Game) -> str:
    """The text above the board. With a picture and five rows of cells, two lines are all that fit a phone."""
    t = viewer.t
    turn = t("**Together** · turn {number}", number=len(game.moves) + 1)
    goal = small(t("**Fill a 4×4 grid with face-up piles.**"))
    if game.hand and not viewer.text_only:
        return lines(f"{turn} · " + t("In hand: {card}", card=f"**{describe.card_name(game.hand)}**"), goal)
    return lines(turn, goal, game.last and small(describe.effect(t, game.last)), describe.status(t, game, spoken=True))


def _grid(viewer: Viewer, record: VoteGame, game: Game, marked: Cell | None) -> list[Component]:
    return viewer.grid(game, lambda cell: Action.VOTE.id(record.id, record.turn, cell), marked)


def _copy_button(t: Words, game_id: int) -> Component:
    return button(t("My view"), Action.VOTE_COPY.id(game_id))


def poll_screen(viewer: Viewer, poll: Poll) -> Screen:
    """The public board. The leading vote is a green button, and is not in the picture, where it would hide a card."""
    t, record, game = viewer.t, poll.record, poll.record.replay()
    # A guest edits the board with the last tap's token. Only a long turn outlasts that token, and closes without an
    # edit.
    guest = t("After 15 minutes without a tap, this board updates only when someone taps a button.")
    rules, end = button(t("Rules"), Link.HELP.id()), button(t("End"), Action.VOTE_END.id(record.id))
    return Screen(
        [
            lines(_head(viewer, game), small(guest) if record.guest and record.turn_length >= TOKEN_LASTS else None),
            viewer.board(game),
            _votes(t, poll),
            *_grid(viewer, record, game, poll.tally[0][0] if poll.votes else None),
            row(rules, _copy_button(t, record.id), end),
        ],
        private=False,
    )


def _too_late(t: Words) -> str:
    return t("That turn had closed, so your vote did not count. If the game goes on, the next turn waits for you.")


def too_late_note(t: Words, game_id: int) -> Screen:
    """Say that a vote came too late. The button leads on from an old board that the bot cannot edit or delete."""
    return note(_too_late(t), _copy_button(t, game_id))


def copy_screen(viewer: Viewer, poll: Poll, *, late: bool = False, tapped: Cell | None = None) -> Screen:
    """The board for one voter, with their own vote marked. If the cell that they `tapped` loses, it asks first."""
    t, record, game = viewer.t, poll.record, poll.record.replay()
    own = next((vote.cell for vote in poll.votes if vote.user_id == viewer.actor.user_id), None)
    losing, refresh = tapped if tapped in game.losing_placements else None, Action.VOTE_COPY.id(record.id)
    if losing:
        remark = describe.would_lose(t, game, losing)
        confirm = button(t("Vote for it"), Action.VOTE_AND_LOSE.id(record.id, record.turn, losing), Style.DANGER)
        tools = row(button(t("Keep playing"), refresh, Style.GOOD), confirm)
    else:
        mine = t("Your vote: **{cell}**", cell=own) if own else _too_late(t) if late else None
        remark, tools = lines(mine, _votes(t, poll)), row(button(t("Refresh"), refresh))
    return Screen(
        [_head(viewer, game), viewer.board(game, preview=losing), remark, *_grid(viewer, record, game, own), tools]
    )


def end_question(t: Words, game_id: int) -> Screen:
    return note(t("**End this game for everyone?**"), button(t("End"), Action.VOTE_END_SURE.id(game_id), Style.DANGER))


def title(t: Words, game: Game) -> str:
    if game.outcome is None:
        return t("Together · ended early")
    # Translators: {outcome} is a heading such as "Won · score 18".
    return t("Together · {outcome}", outcome=describe.outcome(t, game.score))


def _coach(t: Words, game: Game) -> str:
    if game.score is None:
        return t("On the same deal, the coach lost.")
    return t("On the same deal, the coach scored **{score}**.", score=game.score)


def vote_ending_screen(viewer: Viewer, ending: VoteEnding) -> Screen:
    t, record, game, coachs = viewer.t, ending.record, ending.record.replay(), ending.coachs_game
    names = name_list(t, [plain(name, 24) for name in ending.names], len(ending.names))
    return Screen(
        [
            lines(f"### {title(t, game)}", _coach(t, coachs) if coachs else None),
            viewer.board(game, stopped=game.outcome is None),
            lines(
                names and t("Played by {names}.", names=names), small(t("Deal code {code}", code=verbatim(record.code)))
            ),
            row(
                button(t("Play again"), Action.VOTE_AGAIN.id(record.id), Style.PRIMARY),
                button(t("Review"), Links(REVIEW_SOURCE, record.id).overview()) if record.moves else None,
            ),
        ]
    )
