"""A race's public messages, and the private copy that lists everyone. None of them shows a card."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, menu, note, row, small
from bot.chat.screens.plain import label, timestamp
from bot.chat.screens.viewer import Viewer
from bot.core.paging import Paging
from bot.features.races.screens import lists as lists
from bot.features.races.screens.actions import Action
from bot.features.races.service.races import MAX_IN_A_CHANNEL
from bot.features.races.service.sheet import RacerTotal, Sheet
from bot.locales import Words
from data.races import Race, RaceStage
from render import podium_png


def terms(t: Words, race: Race) -> str:
    length = t.duration(timedelta(minutes=race.minutes))
    return t.plural("{n} round of {length}", "{n} rounds of {length}", race.rounds, length=length)


def _heading(t: Words, race: Race, number: int) -> str:
    if race.rounds == 1 or not number:
        return t("### 🏁 Race")
    return t("### 🏁 Race · round {round} of {rounds}", round=number, rounds=race.rounds)


def _no_posts_note(t: Words, race: Race) -> str | None:
    if race.can_post or not race.is_open:
        return None
    return small(
        t(
            "I can’t post here by myself: for that I must be in the server, with View Channel and Send Messages, "
            "and in a voice chat Connect. "
            "So this message may fall behind, 14 minutes after the last tap. Standings brings it up to date."
        )
    )


def _best_button(t: Words, sheet: Sheet, number: int, *, numbered: bool = False) -> Component | None:
    if number > sheet.rounds_closed or not sheet.best(number):
        return None
    name = t("Best game {round}", round=number) if numbered else t("Best game")
    return button(name, Action.RACE_BEST.id(sheet.race.id, number))


def again_button(t: Words, race: Race) -> Component:
    return button(t("Race again"), Action.RACE_NEW.id(race.rounds, race.minutes), Style.PRIMARY)


def _play_button(t: Words, race: Race, part: int) -> Component:
    return button(t("Play"), Action.RACE_PLAY.id(race.id, part), Style.PRIMARY)


def _standings_button(t: Words, race: Race, part: int) -> Component:
    return button(t("Standings"), Action.RACE_STANDINGS.id(race.id, part))


def _lobby(t: Words, sheet: Sheet) -> list[Part]:
    race, at = sheet.race, (sheet.race.id, sheet.race.part)
    maker = next((racer for racer in sheet.listed if racer.user_id == race.maker_id), None)
    count, names = len(sheet.racers), lists.names(t, sheet.listed)
    lapses = timestamp(race.due_at or race.made_at)
    return [
        lines(
            _heading(t, race, 0),
            t("{terms}. Everyone gets the same cards, and most points wins.", terms=terms(t, race)),
        ),
        t.plural("**{n} racer:** {names}", "**{n} racers:** {names}", count, names=names),
        lines(
            small(t("{name} starts the race. The lobby lapses {when}.", name=lists.name(maker), when=lapses))
            if maker
            else small(t("The lobby lapses {when}.", when=lapses)),
            _no_posts_note(t, race),
        ),
        row(
            button(t("Join"), Action.RACE_JOIN.id(*at), Style.GOOD),
            button(t("Leave"), Action.RACE_LEAVE.id(*at)),
        ),
        row(
            button(t("Start"), Action.RACE_START.id(*at), Style.PRIMARY),
            button(t("Call off"), Action.RACE_CALL_OFF.id(*at)),
        ),
    ]


def _closes(t: Words, race: Race) -> str:
    return t("Closes {when}, or once everyone has finished.", when=timestamp(race.due_at or race.made_at))


def _running(t: Words, sheet: Sheet) -> list[Part]:
    race, at, closed = sheet.race, (sheet.race.id, sheet.race.part), sheet.rounds_closed
    standings = [lists.standing_row(t, standing) for standing in sheet.standings(1, closed)]
    return [
        lines(t("**Standings after round {round}**", round=closed), lists.rows(t, standings)) if closed else None,
        lines(
            _heading(t, race, race.round),
            _closes(t, race),
            lists.rows(t, lists.score_rows(t, sheet, race.round)),
            lists.progress(t, sheet),
            _no_posts_note(t, race),
        ),
        row(
            _play_button(t, race, race.part),
            button(t("Join"), Action.RACE_JOIN.id(*at), Style.GOOD),
            _standings_button(t, race, race.part),
        ),
        row(_best_button(t, sheet, closed), button(t("Call off"), Action.RACE_CALL_OFF.id(*at))),
    ]


def verdict(t: Words, sheet: Sheet) -> str:
    """How a race that is no longer open ended."""
    if sheet.race.stage is RaceStage.LAPSED:
        return t("Nobody started this race, so it has lapsed.")
    if sheet.race.stage is RaceStage.CALLED_OFF:
        return t("This race was called off.")
    winners = [s.racer for s in sheet.standings(1, sheet.race.round) if s.place == 1 and s.wins]
    if not winners:
        return t("The race is over, and has no winner.")
    count, names = len(winners), lists.names(t, winners)
    return t.plural("🏆 **{names}** wins the race!", "🏆 **{names}** share the win!", count, names=names)


def _podium(t: Words, sheet: Sheet, standings: Sequence[RacerTotal]) -> Picture | None:
    played = [standing for standing in standings if standing.played]
    if sheet.race.stage is not RaceStage.OVER or not any(standing.wins for standing in played):
        return None
    # The spread is of one deal, and says nothing new while everyone fits on the podium.
    spread = sheet.race.rounds == 1 and len(played) > 3
    scores = [run.score for standing in played for run in standing.runs if run] if spread else []
    png = podium_png([(standing.place, standing.points) for standing in played], scores=scores)
    top = "; ".join(f"{s.place}. {label(s.racer.name)}, {s.points}" for s in played if s.place <= 3)
    return Picture("podium.png", png, t("The podium: {places}.", places=top))


def _order_note(t: Words) -> str:
    return small(t("Most points wins; then more wins; then less time played."))


def _ended(t: Words, sheet: Sheet) -> list[Part]:
    race, heading = sheet.race, lines(_heading(t, sheet.race, 0), verdict(t, sheet))
    if not race.round:
        return [heading, row(again_button(t, race))]
    standings = sheet.standings(1, race.round)
    return [
        heading,
        _podium(t, sheet, standings),
        lines(lists.rows(t, [lists.standing_row(t, standing) for standing in standings]), _order_note(t)),
        row(again_button(t, race), _best_button(t, sheet, race.round), _standings_button(t, race, race.part)),
    ]


def _left_behind(t: Words, sheet: Sheet, part: int) -> list[Part]:
    """Its buttons still lead on, in case the newer message never arrived."""
    race = sheet.race
    number = next((round_.number for round_ in sheet.rounds if round_.part == part), None)
    if number is None:
        return [small(t("🏁 This race has moved further down.")), row(_standings_button(t, race, part))]
    if race.rounds == 1:
        return [t("🏁 **The race is over.**"), row(_standings_button(t, race, part))]
    heading = t("🏁 **Round {round} of {rounds} is over.**", round=number, rounds=race.rounds)
    play = _play_button(t, race, part) if race.is_open else None
    return [
        lines(heading, lists.rows(t, lists.score_rows(t, sheet, number))),
        row(play, _best_button(t, sheet, number), _standings_button(t, race, part)),
    ]


def race_screen(t: Words, sheet: Sheet, part: int) -> Screen:
    """One of the race's public messages. It draws a podium once the race is over."""
    if part != sheet.race.part:
        return Screen(_left_behind(t, sheet, part), framed=True)
    parts = {RaceStage.LOBBY: _lobby, RaceStage.RUNNING: _running}.get(sheet.race.stage, _ended)
    return Screen(parts(t, sheet), framed=True)


def standings_screen(viewer: Viewer, sheet: Sheet, page: int | None = None) -> Screen:
    """Every racer with each round's points, the open round's too. It starts on the viewer's own page."""
    t, race, own = viewer.t, sheet.race, viewer.actor.user_id
    if not race.round:
        return race_screen(t, sheet, race.part)
    standings = sheet.standings(1, race.round)
    if page is None:
        page = next((n // lists.PAGE for n, s in enumerate(standings) if s.racer.user_id == own), 0)
    paging = Paging.nearest(page, lists.PAGE, len(standings))
    listed = standings[paging.skip :][: paging.size]
    return Screen(
        [
            lines(
                _heading(t, race, race.round if race.is_open else 0),
                _closes(t, race) if race.is_open else verdict(t, sheet),
            ),
            None if viewer.text_only else _podium(t, sheet, standings),
            lines(
                *(lists.standing_row(t, s, own=s.racer.user_id == own, by_round=True) for s in listed),
                lists.progress(t, sheet) if race.is_open else None,
                small(t("An admin has hidden you from this server’s rankings.")) if own in sheet.hidden else None,
                _order_note(t),
                page_number(t, paging),
            ),
            page_buttons(t, paging, lambda number: Action.RACE_PAGE.id(race.id, number)),
            row(_play_button(t, race, race.part) if race.is_open else again_button(t, race)),
            row(*(_best_button(t, sheet, n, numbered=race.rounds > 1) for n in range(1, race.round + 1))),
        ],
        framed=True,
    )


def call_off_question(t: Words, race: Race) -> Screen:
    return note(
        t("**Call this race off?** It gets no winner. Games that are under way can still be finished."),
        button(t("Call off"), Action.RACE_CALL_OFF_SURE.id(race.id), Style.DANGER),
    )


def brought_back_note(t: Words, race: Race, here: Sequence[Race], rounds: int, minutes: int) -> Screen:
    """For someone who may have meant another of the channel's races, or a new one with these terms."""
    others = [button(terms(t, other), Action.RACE_BACK.id(other.id)) for other in here if other.id != race.id]
    room = len(here) < MAX_IN_A_CHANNEL
    same = (race.stage, race.rounds, race.minutes) == (RaceStage.LOBBY, rounds, minutes)
    return note(
        lines(
            t("This channel has that race open already, so I brought it down here."),
            None if room else t("A channel can have {limit} open, which is the limit.", limit=MAX_IN_A_CHANNEL),
            t("The buttons bring down its other races.") if others else None,
        ),
        *others,
        button(t("New race"), Action.RACE_NEW.id(rounds, minutes), Style.PRIMARY) if room and not same else None,
    )


def history_section(t: Words, races: list[Race]) -> list[Part]:
    listed, options = [], []
    for race in races:
        stage = t("round {round}", round=race.round) if race.round else t("not started")
        listed.append(f"- <#{race.channel_id}> · {terms(t, race)} · {stage}")
        options.append((race.id, f"{terms(t, race)} · {stage}"))
    return [lines(t("### Races"), *listed), menu(Action.RACE_SHOW.id(), options, hint=t("Open a race"))]
