"""A race's public messages. None of them shows a card."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, row, small
from bot.chat.screens.plain import label, timestamp
from bot.features.races.screens import lists
from bot.features.races.screens.actions import Action
from bot.features.races.service.nights import MAX_QUIET, NightsTable, repeats_on
from bot.features.races.service.rounds import MIN_RACERS
from bot.features.races.service.sheet import RacerTotal, Sheet
from bot.locales import Words
from data.races import SEASON_NIGHTS, Race, Racer, RaceStage, Repeat
from render.podium import Prize, champion_png, podium_png


def terms(t: Words, race: Race) -> str:
    length = t.duration(timedelta(minutes=race.minutes))
    return t.plural("{n} round of {length}", "{n} rounds of {length}", race.rounds, length=length)


def title(t: Words, race: Race) -> str:
    return {None: t("Race"), Repeat.DAILY: t("Daily race"), Repeat.WEEKLY: t("Weekly race")}[race.repeat]


def _night(t: Words, race: Race) -> str:
    # A series from before there were seasons may have a longer first one.
    nights = max(race.night, SEASON_NIGHTS)
    # Translators: which race of its season this is, like a match day in a league.
    night = t("Race {number} of {total}", number=race.night, total=nights)
    # Translators: the last race of a season, as in "Race 8 of 8 · the final".
    return f"{night} · " + t("the final") if race.night >= SEASON_NIGHTS else night


def heading(t: Words, race: Race) -> str:
    """The first line of a race's message, which is what a phone's notification shows."""
    if race.stage is not RaceStage.RUNNING:
        return f"### 🏁 {title(t, race)}"
    if race.rounds > 1:
        return t("### 🏁 Race · round {round} of {rounds}", round=race.round, rounds=race.rounds)
    return t("### 🏁 The race has started")


def _stopped_note(t: Words, race: Race) -> str | None:
    return small(t("An admin has stopped the repeats, so no race follows this one.")) if race.stopped else None


def _mentions(pinged: Sequence[int]) -> str | None:
    return small(" ".join(f"<@{user_id}>" for user_id in pinged)) if pinged else None


def _top_of_table(t: Words, sheet: Sheet) -> str | None:
    if not (sheet.table and sheet.table.rows):
        return None
    return lines(f"**{table_title(t, sheet.race, sheet.table)}**", *map(lists.table_row, sheet.table.rows[:3]))


def table_title(t: Words, race: Race, table: NightsTable) -> str:
    if race.ended_season:
        return t("The season’s final ranking")
    return t.plural("The season so far: {n} race", "The season so far: {n} races", table.nights)


def _no_posts_note(t: Words, race: Race) -> str | None:
    if race.can_post:
        return None
    return small(t("I can’t post or ping here by myself, so this message may update only when someone taps a button."))


def best_button(t: Words, sheet: Sheet, number: int, *, numbered: bool = False) -> Component | None:
    if number > sheet.rounds_closed or not sheet.best(number):
        return None
    name = t("Best of round {round}", round=number) if numbered else t("Best game")
    return button(name, Action.RACE_BEST.id(sheet.race.id, number))


def again_button(t: Words, sheet: Sheet) -> Component | None:
    """The button for what follows a race that has ended. A series that has stopped has none."""
    race = sheet.race
    if not race.repeat:
        return button(t("Race again"), Action.RACE_NEW.id(race.rounds, race.minutes), Style.PRIMARY)
    join = button(t("Join the next race"), Action.RACE_JOIN_NEXT.id(race.id), Style.PRIMARY)
    return join if sheet.latest.is_open else None


def play_label(t: Words, race: Race) -> str:
    return t("Play round {round}", round=race.round) if race.rounds > 1 else t("Play the race")


def play_button(t: Words, race: Race) -> Component:
    return button(play_label(t, race), Action.RACE_PLAY.id(race.id, race.part), Style.PRIMARY)


def _standings_button(t: Words, race: Race, part: int) -> Component:
    return button(t("Standings"), Action.RACE_STANDINGS.id(race.id, part))


def _table_button(t: Words, race: Race) -> Component | None:
    return button(t("Season ranking"), Action.RACE_TABLE.id(race.id, 0)) if race.night else None


def _call_off_button(t: Words, race: Race) -> Component:
    return button(t("Call off"), Action.RACE_CALL_OFF.id(race.id, race.part))


def admin_row(t: Words, night: Race) -> Component | None:
    """The buttons that manage a repeating race, given its latest night. They go only on an admin's private screens."""
    if not night.repeat:
        return None
    if repeats_on(night):
        return row(button(t("Stop repeating"), Action.RACE_STOP.id(night.id)))
    resume = button(t("Resume"), Action.RACE_RESUME.id(night.id))
    return row(resume, _call_off_button(t, night) if night.is_open else None)


def _lobby(t: Words, sheet: Sheet) -> list[Part]:
    race, at = sheet.race, (sheet.race.id, sheet.race.part)
    count, due_at = len(sheet.racers), race.due_at or race.made_at
    when = t("**Starts {time}**, {when}.", time=timestamp(due_at, "F"), when=timestamp(due_at))
    lapses = small(t("This race expires {when}, unless it is started.", when=timestamp(due_at)))
    start = button(t("Start"), Action.RACE_START.id(*at), Style.PRIMARY, disabled=count < MIN_RACERS)
    join, leave = button(t("Join"), Action.RACE_JOIN.id(*at), Style.GOOD), button(t("Leave"), Action.RACE_LEAVE.id(*at))
    if race.repeat:
        every_night = None if race.stopped else button(t("Join every time"), Action.RACE_JOIN_ALL.id(*at))
        rows = row(join, every_night), row(leave, _table_button(t, race))
    else:
        rows = row(join, leave), row(None if race.starts_at else start, _call_off_button(t, race))
    names = lists.names(t, sheet.listed)
    return [
        lines(
            heading(t, race),
            f"**{_night(t, race)}**" if race.night else None,
            when if race.starts_at else None,
            terms(t, race),
            _stopped_note(t, race),
        ),
        lines(
            t("Everyone gets the same cards, and most points wins."),
            t.plural("**{n} racer:** {names}", "**{n} racers:** {names}", count, names=names) if count else None,
            _no_posts_note(t, race) or small(t("Join, and I ping you at the start.")),
            None if race.starts_at else lapses,
        ),
        *rows,
        _top_of_table(t, sheet),
    ]


def closes(t: Words, race: Race) -> str:
    return t("Closes {when}, or once everyone has finished.", when=timestamp(race.due_at or race.made_at))


def _running(t: Words, sheet: Sheet, pinged: Sequence[int]) -> list[Part]:
    """Show an open round. Until the first edit, pings take the place of the names of the racers still to finish."""
    race = sheet.race
    return [
        lines(heading(t, race), closes(t, race), _no_posts_note(t, race)),
        lists.leaders(t, sheet.standings(1, race.round)),
        None if pinged else lists.waiting_for(t, sheet),
        row(play_button(t, race), _standings_button(t, race, race.part)),
        row(None if race.repeat else _call_off_button(t, race)),
        _mentions(pinged),
    ]


def verdict(t: Words, sheet: Sheet) -> str:
    """The sentence that says how a race ended."""
    race = sheet.race
    match race.stage:
        case RaceStage.LAPSED if race.quiet >= MAX_QUIET:
            return t(
                "Too few played, three times in a row, so this race is paused. An admin can resume it: tap Season "
                "ranking."
            )
        case RaceStage.LAPSED if race.round:
            return t("Nobody played, so this race does not count.")
        case RaceStage.LAPSED if race.starts_at:
            return t("Too few joined, so this race did not start.")
        case RaceStage.LAPSED:
            return t("Nobody started this race, so it has expired.")
        case RaceStage.MISSED:
            return t("I was offline at the time, so this race did not start.")
        case RaceStage.CALLED_OFF:
            return t("This race was called off.")
    if not (winners := sheet.winners):
        return t("The race is over, and has no winner.")
    count, names = len(winners), lists.names(t, winners)
    return t.plural("🏆 **{names}** wins the race!", "🏆 **{names}** share the win!", count, names=names)


def _podium(t: Words, sheet: Sheet, standings: Sequence[RacerTotal]) -> Picture | None:
    """The podium, which has a step only for those who won a game."""
    played = [standing for standing in standings if standing.played]
    if not (winners := [standing for standing in played if standing.wins]):
        return None
    # The chart of scores suits a single deal, and adds nothing while everyone fits on the podium.
    spread = sheet.race.rounds == 1 and len(played) > 3
    scores = [run.score for standing in played for run in standing.runs if run] if spread else []
    png = podium_png([(standing.rank, standing.points) for standing in winners], scores=scores)
    top = "; ".join(f"{s.rank}. {label(s.racer.name)}, {s.points}" for s in winners if s.rank <= 3)
    return Picture("podium.png", png, t("The podium: {places}.", places=top), position=False)


def _champion(t: Words, table: NightsTable) -> list[Part]:
    if not (best := table.leaders):
        return [t("### The season is over, and has no champion")]
    points, names = best[0].points, lists.names(t, best)
    named = t.plural(
        "### 👑 Champion of the season: {names}", "### 👑 Champions of the season: {names}", len(best), names=names
    )
    alt = t("A prize in a laurel wreath, over the winning total of {points}.", points=points)
    picture = Picture("champion.png", champion_png(Prize.CROWN, points, players=len(best)), alt, position=False)
    return [named, picture]


def _ended(t: Words, sheet: Sheet, pinged: Sequence[int]) -> list[Part]:
    """The last message of a race. A series offers no Join here, since its next lobby follows below."""
    race = sheet.race
    outcome = lines(verdict(t, sheet), _stopped_note(t, race))
    onward = _table_button(t, race) if race.repeat else again_button(t, sheet)
    standings = _standings_button(t, race, race.part) if race.round else None
    if race.stage is not RaceStage.OVER:
        return [lines(heading(t, race), outcome), row(onward, standings), _mentions(pinged)]
    totals = sheet.standings(1, race.round)
    night = lists.leaders(t, totals, medals=True), row(standings, best_button(t, sheet, race.round))
    if sheet.table and race.ended_season:
        # The champion's picture stands in for the podium, so that the message still fits a phone.
        season = *_champion(t, sheet.table), _top_of_table(t, sheet), row(onward)
        return [*season, lines(f"### 🏁 {_night(t, race)}", outcome), *night]
    return [lines(heading(t, race), outcome), _podium(t, sheet, totals), *night, row(onward)]


def _left_behind(t: Words, sheet: Sheet, part: int) -> Screen:
    """Show a message that a newer one has replaced. It keeps the Standings button, in case the newer never arrived."""
    race, standings = sheet.race, _standings_button(t, sheet.race, part)
    number = next((round_.number for round_ in sheet.rounds if round_.part == part), None)
    if number is None or race.rounds == 1:
        return Screen(
            [small(t("🏁 This race continues in a newer message below.")), row(standings)], framed=True, final=True
        )
    over = t("🏁 **Round {round} of {rounds} is over.**", round=number, rounds=race.rounds)
    text = lines(over, lists.leaders(t, sheet.standings(number, number)))
    return Screen([text, row(standings, best_button(t, sheet, number))], framed=True)


def race_screen(t: Words, sheet: Sheet, part: int, to_ping: Sequence[Racer] = ()) -> Screen:
    """One of the race's public messages. It draws a podium once the race is over."""
    race, pinged = sheet.race, tuple(racer.user_id for racer in to_ping if racer.user_id not in sheet.hidden)
    if part != race.part:
        return _left_behind(t, sheet, part)
    if race.stage is RaceStage.LOBBY:
        return Screen(_lobby(t, sheet), framed=True)
    parts = _running(t, sheet, pinged) if race.is_open else _ended(t, sheet, pinged)
    return Screen(parts, framed=True, pings=pinged, final=race.fell_through and not pinged)
