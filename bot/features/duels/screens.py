"""A duel's messages. They show no score until both players have finished."""

from collections.abc import Sequence

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions
from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.plain import label, plain, timestamp, verbatim
from bot.chat.screens.refusals import explain
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.duels.mode import DuelMode
from bot.features.duels.service.match import DuelReason, Match
from bot.features.play.screens.mode import ModeScreens, mode_screens, play_again
from bot.features.play.service.endings import Ending
from bot.locales import Words, translatable
from data.duels import Duel, DuelStage
from data.games import GameRecord
from render import pair_png


class Action(Actions):
    """`DUEL_OPEN` and `DUEL_SHOW` stand on messages other than the duel's own, and leave those as they are."""

    DUEL = "duel"
    DUEL_ACCEPT = "accept"
    DUEL_CALL_OFF = "calloff"
    DUEL_PLAY = "duelplay"
    REMATCH = "rematch"
    DUEL_OPEN = "duelopen"
    DUEL_SHOW = "duelshow"


explain(
    {
        DuelReason.DECLINED: translatable("They declined your last challenge. You can challenge them again {when}."),
        DuelReason.RIVAL_GONE: translatable(
            "Your opponent has deleted their data, so there is no rematch. Start a new `/duel`."
        ),
        DuelReason.ELSEWHERE: translatable("That only works where the duel began, in <#{channel}>."),
        DuelReason.DUEL_SELF: translatable("You can’t duel yourself. A duel needs someone else."),
        DuelReason.DUEL_BOT: translatable(
            "Bots don’t duel. To measure yourself against the coach, try to beat the par in `/daily`."
        ),
        DuelReason.DUEL_ALONE: translatable(
            "Nobody else can see this chat. Use `/duel` in a server or a chat with a friend."
        ),
        DuelReason.DUEL_GONE: translatable("That duel is no longer stored. Start a new one with `/duel`."),
        DuelReason.NOT_YOUR_DUEL: translatable("That duel is between other players. Start your own with `/duel`."),
        DuelReason.TOO_MANY_DUELS: translatable(
            "You have {limit} duels open, which is the limit. Withdraw a challenge, or finish a duel from `/history`."
        ),
    }
)


def _sides(t: Words, match: Match) -> list[tuple[str, GameRecord | None]]:
    duel, gone = match.duel, t("a former player")
    return [(duel.challenger_name or gone, match.challenger), (duel.opponent_name or gone, match.opponent)]


def duel_status(t: Words, match: Match) -> str:
    """Where an accepted duel stands."""
    sides = [(f"**{plain(name)}**", record) for name, record in _sides(t, match)]
    duel = match.duel
    deleted = (
        None
        if duel.challenger_id and duel.opponent_id
        else t("One player deleted their data, so this duel has no winner.")
    )
    if not match.over:
        states = [
            t("✅ {name} has finished", name=name) if record.result else t("⏳ {name} has not finished", name=name)
            for name, record in sides
            if record
        ]
        if deleted:
            return lines(deleted, *states, t("Time is up {when}.", when=timestamp(duel.expires_at)))
        return lines(
            *states, t("Scores show when both have. Time is up {when}.", when=timestamp(match.duel.expires_at))
        )
    # A bare score, because both may have won their game.
    scores = [f"{name} · {describe.result(t, r) if r.score is None else r.score}" for name, r in sides if r]
    if absent := [name for name, record in sides if record is None]:
        why = t.plural(
            "{names} never opened the game, so this duel has no winner.",
            "{names} never opened their games, so this duel has no winner.",
            len(absent),
            names=t.join(absent),
        )
        return lines(deleted or why, *scores)
    winner = next((name for name, record in sides if record and record.user_id == match.winner_id), None)
    return lines(t("🏆 {name} wins the duel!", name=winner) if winner else t("🤝 The duel is a draw."), *scores)


def _challenge(t: Words, duel: Duel, reader: Actor | None) -> tuple[str, Component | None]:
    name = f"**{plain(duel.challenger_name or '')}**"
    opponent = f"<@{duel.opponent_id}>" if duel.opponent_id else t("anyone")
    challenge = t("⚔️ {name} challenges {opponent} to a Foursquare duel.", name=name, opponent=opponent)
    if duel.stage is not DuelStage.OPEN:
        why = {
            DuelStage.DECLINED: t("The challenge was declined."),
            DuelStage.WITHDRAWN: t("The challenge was withdrawn."),
            DuelStage.LAPSED: t("The challenge has lapsed. Start a new one with `/duel`."),
        }
        return lines(small(challenge), why[duel.stage]), None
    terms = t("One deal, each in your own time; the higher score wins. Lapses {when}.", when=timestamp(duel.expires_at))
    accept, where, channel = None, None, f"<#{duel.channel_id}>"
    if reader and reader.user_id == duel.challenger_id:
        challenge = t("⚔️ Your challenge to {opponent} is waiting in {channel}.", opponent=opponent, channel=channel)
    elif reader and reader.place_id != duel.place_id:
        where = t("You can accept it in {channel}.", channel=channel)
    else:
        accept = button(t("Accept"), Action.DUEL_ACCEPT.id(duel.id), Style.GOOD)
    return lines(challenge, where, small(terms)), row(accept, button(t("Call off"), Action.DUEL_CALL_OFF.id(duel.id)))


def _last_boards(t: Words, match: Match) -> Picture | None:
    if not (match.over and match.challenger and match.opponent):
        return None
    games = match.challenger.replay(), match.opponent.replay()
    described = (
        " ".join([f"{label(name)}:", *describe.rows(t, game.board)])
        for (name, _), game in zip(_sides(t, match), games, strict=True)
    )
    return Picture("duel.png", pair_png(*games), " ".join(described))


def rematch_button(t: Words, duel: Duel, reader: Actor | None = None, style: Style = Style.PRIMARY) -> Component | None:
    """None where a tap could only be refused."""
    possible = duel.challenger_id and duel.opponent_id and (reader is None or reader.place_id == duel.place_id)
    return button(t("Rematch"), Action.REMATCH.id(duel.id), style) if possible else None


def duel_screen(t: Words, match: Match, reader: Actor | None = None) -> Screen:
    """The public message, or with a `reader` their private copy, which has only the buttons that they can use."""
    duel, private = match.duel, reader is not None
    if duel.stage is not DuelStage.ACCEPTED:
        return Screen(_challenge(t, duel, reader), private=private, framed=True)
    left, right = (plain(name) for name, _ in _sides(t, match))
    heading = t("### ⚔️ {left} against {right}", left=left, right=right)
    boards = _last_boards(t, match)
    if match.over:
        record = match.challenger or match.opponent
        code = small(t("Deal {code}", code=verbatim(record.code))) if record else None
        buttons = row(rematch_button(t, duel, reader))
    else:
        code = None
        buttons = row(
            button(t("Play"), Action.DUEL_PLAY.id(duel.id), Style.PRIMARY), button(t("Result"), Action.DUEL.id(duel.id))
        )
    return Screen([lines(heading, duel_status(t, match)), boards, code, buttons], private=private, framed=True)


def notice_message(t: Words, match: Match, user_id: int) -> Screen:
    """Tells a player that their duel is accepted or decided. An ordinary message, whose text a notification shows."""
    duel, you = match.duel, f"<@{user_id}>"
    name = f"**{plain(duel.rival_of(user_id)[1] or t('a former player'))}**"
    if match.over:
        text = lines(t("⚔️ {you}, your duel with {name} is over.", you=you, name=name), duel_status(t, match))
        onward = button(t("Show the duel"), Action.DUEL_SHOW.id(duel.id))
    else:
        when = timestamp(duel.expires_at)
        text = t("⚔️ {you}, {name} accepted your duel. Time is up {when}.", you=you, name=name, when=when)
        onward = button(t("Play"), Action.DUEL_OPEN.id(duel.id), Style.PRIMARY)
    return Screen([text, row(onward)], private=False, pings=(user_id,), copyable=True)


def unpinged_line(t: Words) -> str:
    return small(t("🔕 Sent without a ping: they had one in the last day."))


def challenges_menu(t: Words, challenges: Sequence[Duel], user_id: int) -> Component | None:
    """A player's open challenges, for a private list. Picking one shows it with its buttons."""

    def called(duel: Duel) -> str:
        name = duel.rival_of(user_id)[1]
        if duel.challenger_id != user_id:
            return t("Challenge from {name}", name=label(name or ""))
        return t("Your challenge to {name}", name=label(name) if name else t("anyone"))

    # Menus cannot hold Discord's timestamps, and challenges to anyone differ in nothing else.
    options = [(duel.id, f"{number}. {called(duel)}") for number, duel in enumerate(challenges, 1)]
    hint = t.plural("{n} open challenge", "{n} open challenges", len(challenges))
    return menu(Action.DUEL_SHOW.id(), options, hint=hint) if options else None


@mode_screens
class DuelScreens(ModeScreens[Match]):
    mode = DuelMode

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        rival = record.subject.rival
        return t("Duel with {name}", name=plain(rival) if markup else label(rival)) if rival else t("Duel")

    def comparison(self, viewer: Viewer, ending: Ending[Match]) -> str | None:
        return duel_status(viewer.t, ending.aftermath)

    def onward(self, viewer: Viewer, ending: Ending[Match]) -> Component | None:
        t = viewer.t
        match = ending.aftermath
        rematch = rematch_button(t, match.duel, viewer.actor, Style.PRIMARY if match.over else Style.PLAIN)
        show = button(t("Show the duel"), Action.DUEL_SHOW.id(match.duel.id))
        return row(rematch or play_again(t, ending.turn.record), show)


# Anyone can send a player challenges, and the page must stay within one message. The menu has the rest.
_CHALLENGES_LISTED = 5


def _challenge_line(t: Words, duel: Duel, user_id: int) -> str:
    rival = duel.rival_of(user_id)[1]
    name = plain(rival) if rival else t("anyone")
    own = duel.challenger_id == user_id
    what = t("Your challenge to {name}", name=name) if own else t("Challenge from {name}", name=name)
    return f"- {what} · " + t("lapses {when}", when=timestamp(duel.expires_at))


def history_section(viewer: Viewer, challenges: list[Duel]) -> list[Part]:
    t, user_id = viewer.t, viewer.actor.user_id
    listed = [_challenge_line(t, duel, user_id) for duel in challenges[:_CHALLENGES_LISTED]]
    return [lines(t("### Open challenges"), *listed), challenges_menu(t, challenges, user_id)] if listed else []
