"""The list of a player's games."""

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.duel import challenges_menu
from bot.screens.modes import game_name
from bot.screens.parts import Part, Screen, Style, button, lines, menu, row, small
from bot.screens.plain import plain, timestamp
from bot.screens.race import terms
from bot.screens.viewer import Viewer
from bot.services.history import History
from data.duels import Duel
from data.games import GameRecord
from data.races import Race

# Anyone can send a player challenges, and the page must stay within one message. The menu has the rest.
_CHALLENGES_LISTED = 5


def _going_line(t: Words, record: GameRecord) -> str:
    closes = t("closes {when}", when=timestamp(record.expires_at)) if record.expires_at else None
    return "- " + " · ".join(filter(None, [game_name(t, record), f"**{describe.result(t, record)}**", closes]))


def _challenge_line(t: Words, duel: Duel, user_id: int) -> str:
    rival = duel.rival_of(user_id)[1]
    name = plain(rival) if rival else t("anyone")
    own = duel.challenger_id == user_id
    what = t("Your challenge to {name}", name=name) if own else t("Challenge from {name}", name=name)
    return f"- {what} · " + t("lapses {when}", when=timestamp(duel.expires_at))


def _challenges(viewer: Viewer, challenges: list[Duel]) -> list[Part]:
    t, user_id = viewer.t, viewer.actor.user_id
    listed = [_challenge_line(t, duel, user_id) for duel in challenges[:_CHALLENGES_LISTED]]
    return [lines(t("### Open challenges"), *listed), challenges_menu(t, challenges, user_id)] if listed else []


def _races(t: Words, races: list[Race]) -> list[Part]:
    listed, options = [], []
    for race in races:
        stage = t("round {round}", round=race.round) if race.round else t("not started")
        listed.append(f"- <#{race.channel_id}> · {terms(t, race)} · {stage}")
        options.append((race.id, f"{terms(t, race)} · {stage}"))
    return [lines(t("### Races"), *listed), menu(Action.RACE_SHOW.id(), options, hint=t("Open a race"))]


def history_screen(viewer: Viewer, history: History, challenges: list[Duel]) -> Screen:
    t = viewer.t
    listed = [
        f"{n}. {game_name(t, r)} · **{describe.result(t, r)}** · {timestamp(r.ended_at or r.started_at)}"
        for n, r in history.finished
    ]
    options = [
        (r.id, f"{number}{game_name(t, r, markup=False)} · {describe.result(t, r)}")
        for number, r in [*(("", r) for r in history.going), *((f"{n}. ", r) for n, r in history.finished)]
    ]
    nothing_yet = not options and not history.number
    text = lines(
        t("## Your games"),
        t("You have no finished games yet.") if nothing_yet else None,
        *(_going_line(t, record) for record in history.going),
        t("### Finished") if history.going and listed else None,
        *listed,
    )
    tip = t("`/review game:{n}` goes through game {n} with the coach.", n=history.finished[0][0]) if listed else None
    return Screen(
        [
            text,
            tip and small(tip),
            menu(Action.REOPEN.id(), options, hint=t("Open a game")) if options else None,
            row(
                button(t("Play"), Action.PLAY.id(), Style.PRIMARY) if nothing_yet else None,
                button(t("Newer"), Action.HISTORY.id(history.number - 1)) if history.number else None,
                button(t("Older"), Action.HISTORY.id(history.number + 1)) if history.more else None,
            ),
            *(_races(t, history.races) if history.races else []),
            *_challenges(viewer, challenges),
        ],
        framed=True,
    )
