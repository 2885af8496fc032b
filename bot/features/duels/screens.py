"""A duel's messages. They show no score until both players have finished."""

from collections.abc import Sequence

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions
from bot.chat.screens.parts import Component, Picture, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.plain import label, plain, timestamp, verbatim
from bot.chat.screens.refusals import explain
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.duels.service.match import DuelReason, Match
from bot.features.play.screens.mode import ModeScreens, replay_button, review_button
from bot.features.play.service.endings import Ending
from bot.locales import Words, translatable
from data.duels import Duel, DuelStage
from data.games import GameRecord
from render.pairs import pair_png


class Action(Actions):
    """The buttons of duels. `DUEL` brings the clicked message up to date, and `DUEL_SHOW` sends a private copy."""

    DUEL = "duel"
    DUEL_ACCEPT = "accept"
    DUEL_CALL_OFF = "calloff"
    DUEL_WITHDRAW = "withdraw"
    DUEL_PLAY = "duelplay"
    REMATCH = "rematch"
    DUEL_OPEN = "duelopen"
    DUEL_SHOW = "duelshow"


REFUSALS = explain(
    {
        DuelReason.DECLINED: translatable("They declined your last challenge. You can challenge them again {when}."),
        DuelReason.RIVAL_GONE: translatable("One player deleted their data."),
        DuelReason.ELSEWHERE: translatable("That only works in <#{channel}>."),
        DuelReason.NO_OPPONENT: translatable("You can’t duel yourself or a bot. A duel needs another person."),
        DuelReason.DUEL_GONE: translatable("That duel is no longer stored. Start a new one with `/duel`."),
        DuelReason.NOT_YOUR_DUEL: translatable("That button is for another player. Start your own duel with `/duel`."),
        DuelReason.TOO_MANY_DUELS: translatable(
            "You are at the limit of open duels ({limit}). Withdraw a challenge, or finish a duel from `/history`."
        ),
    }
)


def _sides(match: Match) -> list[tuple[str | None, GameRecord | None]]:
    """Each player's name and game. The winner comes first, and else the challenger."""
    sides = [(match.duel.challenger_name, match.challenger), (match.duel.opponent_name, match.opponent)]
    return sides[::-1] if match.opponent and match.opponent.user_id == match.winner_id else sides


def _verdict(t: Words, match: Match) -> str:
    """The sentence that says who won a duel that is over, or that has lost one of its games."""
    if not (match.challenger and match.opponent):
        return t("This duel has no winner")
    winner = match.winner_id and _sides(match)[0][0]
    return t("🏆 {name} wins the duel", name=plain(winner)) if winner else t("🤝 The duel is a draw")


def _side(t: Words, name: str | None, record: GameRecord | None, over: bool) -> str:
    if name is None:
        return t("One player deleted their data.")
    name = f"**{plain(name)}**"
    if record is None:
        return t("{name} has no result.", name=name)
    if over:
        # The score is given without "Won", because both players may have won their game.
        return f"{name} · {describe.result(t, record) if record.score is None else record.score}"
    return t("✅ {name} has finished", name=name) if record.result else f"⏳ {name}"


def _status(t: Words, match: Match) -> str:
    sides = [_side(t, name, record, match.over) for name, record in _sides(match)]
    return lines(*sides, None if match.over else _deadline(t, match.duel))


def _deadline(t: Words, duel: Duel) -> str:
    return small(t("Closes {when}", when=timestamp(duel.expires_at)))


def _challenge(t: Words, duel: Duel, reader: Actor | None) -> tuple[str, Component | None]:
    """A challenge's text and buttons. A closed challenge names nobody, so no deletion has to edit it."""
    closed = {
        DuelStage.DECLINED: t("The challenge was declined, and cannot be repeated for a day."),
        DuelStage.WITHDRAWN: t("The challenge was withdrawn."),
        DuelStage.LAPSED: t("The challenge has expired. Start a new one with `/duel`."),
    }
    if duel.stage in closed:
        return closed[duel.stage], None
    name, own = f"**{plain(duel.challenger_name or '')}**", reader and reader.user_id == duel.challenger_id
    away = reader and not own and reader.channel_id != duel.channel_id
    may_decline = duel.opponent_id and not own
    text = lines(
        t("⚔️ {name} challenges {opponent} to a duel.", name=name, opponent=f"<@{duel.opponent_id}>")
        if duel.opponent_id
        else t("⚔️ {name} challenges anyone to a duel.", name=name),
        t("You can accept it in {channel}.", channel=f"<#{duel.channel_id}>") if away else None,
        small(t("Same cards for both. Play when you like. The higher score wins.")),
        small(t("If you decline, they can’t challenge you for a day.")) if may_decline else None,
        _deadline(t, duel),
    )
    return text, row(
        None if own or away else button(t("Accept"), Action.DUEL_ACCEPT.id(duel.id), Style.GOOD),
        button(t("Decline"), Action.DUEL_CALL_OFF.id(duel.id)) if may_decline else None,
        button(t("Withdraw"), Action.DUEL_WITHDRAW.id(duel.id)) if own or reader is None else None,
    )


def _last_boards(t: Words, match: Match, reader: Actor | None) -> Picture | None:
    if not (match.challenger and match.opponent):
        return None
    games = [record.replay() for _, record in _sides(match) if record]
    names = (label(name or "") for name, _ in _sides(match))
    alt = " ".join(" ".join([f"{n}:", *describe.rows(t, game.board)]) for n, game in zip(names, games, strict=True))
    return None if reader and reader.preferences.text_only else Picture("duel.png", pair_png(*games), alt)


def _rematch_button(t: Words, duel: Duel, reader: Actor | None) -> Component | None:
    """The Rematch button, or None where a tap on it could only be refused."""
    possible = duel.challenger_id and duel.opponent_id and (reader is None or reader.venue_id == duel.venue_id)
    return button(t("Rematch"), Action.REMATCH.id(duel.id), Style.PRIMARY) if possible else None


def duel_screen(t: Words, match: Match, reader: Actor | None = None) -> Screen:
    """The public message, or with a `reader` their private copy, which has only the buttons that they can use."""
    duel, private = match.duel, reader is not None
    if duel.stage is not DuelStage.ACCEPTED:
        return Screen(_challenge(t, duel, reader), private=private, final=duel.stage is not DuelStage.OPEN)
    if not match.over:
        play = button(t("Play the duel"), Action.DUEL_PLAY.id(duel.id), Style.PRIMARY)
        buttons = row(play, button(t("Refresh"), Action.DUEL.id(duel.id)))
        return Screen([lines(f"### ⚔️ {t('Duel')}", _status(t, match)), buttons], private=private)
    record = match.challenger or match.opponent
    code = small(t("Deal code {code}", code=verbatim(record.code))) if record else None
    text = lines(f"### {_verdict(t, match)}", _status(t, match), code)
    return Screen([text, _last_boards(t, match, reader), row(_rematch_button(t, duel, reader))], private=private)


def notice_message(t: Words, match: Match, user_id: int) -> Screen:
    """Tells a player that their duel is accepted or decided. An ordinary message, whose text a notification shows.

    It is never edited, so it does not name the rival, who may yet delete their data.
    """
    duel, you = match.duel, f"<@{user_id}>"
    if match.over:
        outcome = t("🏆 You won the duel") if match.winner_id == user_id else t("You lost the duel")
        text = f"**{outcome if match.winner_id else _verdict(t, match)}** · {you}"
        onward = button(t("Show the duel"), Action.DUEL_SHOW.id(duel.id))
    else:
        text = lines(t("⚔️ {name}, your challenge was accepted.", name=you), _deadline(t, duel))
        onward = button(t("Play the duel"), Action.DUEL_OPEN.id(duel.id), Style.PRIMARY)
    return Screen([text, row(onward)], private=False, pings=(user_id,), copyable=True)


def unpinged_line(t: Words) -> str:
    return small(t("🔕 Sent without a ping, to avoid too many notifications."))


def challenges_menu(t: Words, challenges: Sequence[Duel], user_id: int) -> Component | None:
    """A player's open challenges, for a private list. Picking one shows it with its buttons."""

    def called(duel: Duel) -> str:
        if (name := duel.rival_of(user_id)[1]) is None:
            return t("Your challenge to anyone")
        own = duel.challenger_id == user_id
        return t("Your challenge to {name}", name=label(name)) if own else t("Challenge from {name}", name=label(name))

    hint = t.plural("{n} open challenge", "{n} open challenges", len(challenges))
    return menu(Action.DUEL_SHOW.id(), [(d.id, called(d)) for d in challenges], hint=hint) if challenges else None


class DuelScreens(ModeScreens[Match]):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        rival = record.subject.rival
        return t("Duel with {name}", name=plain(rival) if markup else label(rival)) if rival else t("Duel")

    def headline(self, viewer: Viewer, ending: Ending[Match]) -> str | None:
        t, match = viewer.t, ending.aftermath
        rival = match.duel.rival_of(ending.turn.record.user_id)[1]
        return _verdict(t, match) if match.over or not rival else t("⏳ Waiting for {name}", name=plain(rival))

    def celebrates(self, ending: Ending[Match]) -> bool:
        return ending.aftermath.winner_id == ending.turn.record.user_id

    def comparison(self, viewer: Viewer, ending: Ending[Match]) -> str | None:
        match = ending.aftermath
        return _status(viewer.t, match) if match.over else _deadline(viewer.t, match.duel)

    def buttons(self, viewer: Viewer, ending: Ending[Match]) -> list[Component | None]:
        t, match, record = viewer.t, ending.aftermath, ending.turn.record
        rematch = _rematch_button(t, match.duel, viewer.actor) if match.over else None
        show = button(t("Show the duel"), Action.DUEL_SHOW.id(match.duel.id))
        return [row(rematch, show), row(review_button(t, record), replay_button(t, record))]
