"""A race's public messages, and the notes that go with them. None of them shows a card."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, menu, note, row, small
from bot.chat.screens.plain import label, timestamp
from bot.features.races.screens import lists
from bot.features.races.screens.actions import Action
from bot.features.races.service.nights import MAX_QUIET, NightsTable, repeats_on
from bot.features.races.service.races import MAX_IN_A_CHANNEL
from bot.features.races.service.rounds import MIN_RACERS
from bot.features.races.service.sheet import RacerTotal, Sheet
from bot.locales import Words
from data.races import Race, Racer, RaceStage, Repeat
from render.podium import podium_png


def terms(t: Words, race: Race) -> str:
    length = t.duration(timedelta(minutes=race.minutes))
    return t.plural("{n} round of {length}", "{n} rounds of {length}", race.rounds, length=length)


def _title(t: Words, race: Race) -> str:
    return {None: t("Race"), Repeat.DAILY: t("Daily race"), Repeat.WEEKLY: t("Weekly race")}[race.repeat]


def heading(t: Words, race: Race) -> str:
    if race.rounds > 1 and race.stage is RaceStage.RUNNING:
        return t("### 🏁 Race · round {round} of {rounds}", round=race.round, rounds=race.rounds)
    return f"### 🏁 {_title(t, race)}"


def table_title(t: Words, table: NightsTable) -> str:
    return t.plural("Table of the last night", "Table of the last {n} nights", table.nights)


def _no_posts_note(t: Words, race: Race) -> str | None:
    if race.can_post:
        return None
    return small(
        t("I can’t post here by myself, so I ping nobody, and this message may fall behind until it is tapped.")
    )


def best_button(t: Words, sheet: Sheet, number: int, *, numbered: bool = False) -> Component | None:
    if number > sheet.rounds_closed or not sheet.best(number):
        return None
    name = t("Best game {round}", round=number) if numbered else t("Best game")
    return button(name, Action.RACE_BEST.id(sheet.race.id, number))


def again_button(t: Words, race: Race) -> Component:
    """What follows a race that has ended."""
    if repeats_on(race):
        return button(t("Join the next race"), Action.RACE_JOIN_NEXT.id(race.id), Style.PRIMARY)
    if race.repeat:
        return button(t("Resume"), Action.RACE_RESUME.id(race.id))
    return button(t("Race again"), Action.RACE_NEW.id(race.rounds, race.minutes), Style.PRIMARY)


def play_label(t: Words, race: Race) -> str:
    return t("Play round {round}", round=race.round) if race.rounds > 1 else t("Play the race")


def play_button(t: Words, race: Race) -> Component:
    return button(play_label(t, race), Action.RACE_PLAY.id(race.id, race.part), Style.PRIMARY)


def _standings_button(t: Words, race: Race, part: int) -> Component:
    return button(t("Standings"), Action.RACE_STANDINGS.id(race.id, part))


def _table_button(t: Words, sheet: Sheet) -> Component | None:
    return button(t("Full table"), Action.RACE_TABLE.id(sheet.race.id, 0)) if sheet.table and sheet.table.rows else None


def _call_off_button(t: Words, race: Race, custom_id: str, style: Style = Style.PLAIN) -> Component:
    return button(t("Stop repeating") if race.repeat else t("Call off"), custom_id, style)


def _lobby(t: Words, sheet: Sheet) -> list[Part]:
    race, table, at = sheet.race, sheet.table, (sheet.race.id, sheet.race.part)
    count, due_at = len(sheet.racers), race.due_at or race.made_at
    when = t("**Starts {time}**, {when}.", time=timestamp(due_at, "F"), when=timestamp(due_at))
    lapses = small(t("The lobby lapses {when}, unless the race is started.", when=timestamp(due_at)))
    start = button(t("Start"), Action.RACE_START.id(*at), Style.PRIMARY, disabled=count < MIN_RACERS)
    names = lists.names(t, sheet.listed)
    return [
        lines(heading(t, race), when if race.starts_at else None, terms(t, race)),
        lines(
            t("Everyone gets the same cards, and most points wins."),
            t.plural("**{n} racer:** {names}", "**{n} racers:** {names}", count, names=names) if count else None,
            _no_posts_note(t, race) or small(t("Join, and I ping you at the start.")),
            None if race.starts_at else lapses,
        ),
        row(button(t("Join"), Action.RACE_JOIN.id(*at), Style.GOOD), button(t("Leave"), Action.RACE_LEAVE.id(*at))),
        lines(f"**{table_title(t, table)}**", *map(lists.table_row, table.rows[:3])) if table and table.rows else None,
        row(
            _table_button(t, sheet) if race.starts_at else start,
            _call_off_button(t, race, Action.RACE_CALL_OFF.id(*at)),
        ),
    ]


def closes(t: Words, race: Race) -> str:
    return t("Closes {when}, or once everyone has finished.", when=timestamp(race.due_at or race.made_at))


def _running(t: Words, sheet: Sheet, pinged: Sequence[int]) -> list[Part]:
    """The pings stand in for the names of those who are waited for, until the first edit."""
    race = sheet.race
    return [
        lines(heading(t, race), closes(t, race), _no_posts_note(t, race)),
        lists.leaders(t, sheet.standings(1, race.round)),
        None if pinged else lists.waiting_for(t, sheet),
        row(play_button(t, race), _standings_button(t, race, race.part)),
        row(_call_off_button(t, race, Action.RACE_CALL_OFF.id(race.id, race.part))),
        small(" ".join(f"<@{user_id}>" for user_id in pinged)) if pinged else None,
    ]


def verdict(t: Words, sheet: Sheet) -> str:
    """How a race that is no longer open ended."""
    race = sheet.race
    match race.stage:
        case RaceStage.LAPSED if race.quiet >= MAX_QUIET:
            return t("Too few joined, three times in a row, so this race is paused.")
        case RaceStage.LAPSED if race.starts_at:
            return t("Too few joined, so this race did not start.")
        case RaceStage.LAPSED:
            return t("Nobody started this race, so it has lapsed.")
        case RaceStage.MISSED:
            return t("I was offline at the time, so this race did not start.")
        case RaceStage.CALLED_OFF:
            return t("This race was called off.")
    winners = [s.racer for s in sheet.standings(1, race.round) if s.place == 1 and s.wins]
    if not winners:
        return t("The race is over, and has no winner.")
    count, names = len(winners), lists.names(t, winners)
    return t.plural("🏆 **{names}** wins the race!", "🏆 **{names}** share the win!", count, names=names)


def _podium(t: Words, sheet: Sheet, standings: Sequence[RacerTotal]) -> Picture | None:
    played = [standing for standing in standings if standing.played]
    if not any(standing.wins for standing in played):
        return None
    # The spread is of one deal, and says nothing new while everyone fits on the podium.
    spread = sheet.race.rounds == 1 and len(played) > 3
    scores = [run.score for standing in played for run in standing.runs if run] if spread else []
    png = podium_png([(standing.place, standing.points) for standing in played], scores=scores)
    top = "; ".join(f"{s.place}. {label(s.racer.name)}, {s.points}" for s in played if s.place <= 3)
    return Picture("podium.png", png, t("The podium: {places}.", places=top))


def _ended(t: Words, sheet: Sheet) -> list[Part]:
    """Only a race that was played to its end has a podium, places and medals."""
    race, top = sheet.race, lines(heading(t, sheet.race), verdict(t, sheet))
    standings = _standings_button(t, race, race.part)
    if race.stage is not RaceStage.OVER:
        return [top, row(again_button(t, race), standings if race.round else _table_button(t, sheet))]
    totals = sheet.standings(1, race.round)
    return [
        top,
        _podium(t, sheet, totals),
        lists.leaders(t, totals, medals=True),
        row(again_button(t, race)),
        row(standings, best_button(t, sheet, race.round)),
    ]


def _left_behind(t: Words, sheet: Sheet, part: int) -> Screen:
    """A message that a newer one has taken over from. Standings still leads on, in case the newer never arrived."""
    race, standings = sheet.race, _standings_button(t, sheet.race, part)
    number = next((round_.number for round_ in sheet.rounds if round_.part == part), None)
    if number is None or race.rounds == 1:
        return Screen([small(t("🏁 This race has moved further down.")), row(standings)], framed=True, final=True)
    over = t("🏁 **Round {round} of {rounds} is over.**", round=number, rounds=race.rounds)
    text = lines(over, lists.leaders(t, sheet.standings(number, number)))
    return Screen([text, row(standings, best_button(t, sheet, number))], framed=True)


def race_screen(t: Words, sheet: Sheet, part: int, to_ping: Sequence[Racer] = ()) -> Screen:
    """One of the race's public messages. It draws a podium once the race is over."""
    if part != sheet.race.part:
        return _left_behind(t, sheet, part)
    if sheet.race.stage is RaceStage.RUNNING:
        pinged = tuple(racer.user_id for racer in to_ping if racer.user_id not in sheet.hidden)
        return Screen(_running(t, sheet, pinged), framed=True, pings=pinged)
    return Screen(
        _lobby(t, sheet) if sheet.race.is_open else _ended(t, sheet), framed=True, final=sheet.race.fell_through
    )


def round_note(t: Words, race: Race) -> Screen:
    play = button(play_label(t, race), Action.RACE_NEXT.id(race.id, race.round - 1), Style.PRIMARY)
    return Screen([lines(heading(t, race), f"<#{race.channel_id}>", closes(t, race)), row(play)], framed=True)


def call_off_question(t: Words, race: Race) -> Screen:
    return note(
        t("**Stop this race and its repeats?** Its table is kept, and an admin can resume it.")
        if race.repeat
        else t("**Call this race off?** It gets no winner. Games that are under way can still be finished."),
        _call_off_button(t, race, Action.RACE_CALL_OFF_SURE.id(race.id), Style.DANGER),
    )


def _menu_label(t: Words, race: Race) -> str:
    return f"{_title(t, race)} · {terms(t, race)}"


def other_races_note(t: Words, race: Race, here: Sequence[Race], rounds: int, minutes: int) -> Screen | None:
    """For someone whose command brought a race back, but who may have meant another, or a new one with these terms."""
    offers = [button(_menu_label(t, other), Action.RACE_BACK.id(other.id)) for other in here if other.id != race.id]
    if len(here) < MAX_IN_A_CHANNEL and (race.round or race.starts_at):
        offers.append(button(t("New race"), Action.RACE_NEW.id(rounds, minutes), Style.PRIMARY))
    question = t("That race was open already. Did you mean another?")
    return Screen([question, *map(row, offers)], apart=True) if offers else None


def history_section(t: Words, races: list[Race]) -> list[Part]:
    listed = [f"- <#{race.channel_id}> · {_menu_label(t, race)}" for race in races]
    options = [(race.id, _menu_label(t, race)) for race in races]
    return [lines(t("### Races"), *listed), menu(Action.RACE_SHOW.id(), options, hint=t("Open a race"))]
