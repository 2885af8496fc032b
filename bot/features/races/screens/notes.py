"""What is said of a race outside its own messages: questions, private notes, and lines on other screens."""

from collections.abc import Sequence

from bot.chat.screens.parts import Component, Part, Screen, Style, button, lines, menu, note, row, section
from bot.chat.screens.plain import timestamp
from bot.chat.screens.viewer import Viewer
from bot.features.races.screens.actions import Action
from bot.features.races.screens.race import admin_row, closes, heading, play_label, terms, title, verdict
from bot.features.races.service.rules import MAX_IN_A_CHANNEL, is_admin
from bot.features.races.service.sheet import Sheet
from bot.locales import Words
from data.races import Race


def racers_note(t: Words, sheet: Sheet) -> Screen:
    """The DM that stands in for a ping: a round is open, or the race has fallen through."""
    race = sheet.race
    play = button(play_label(t, race), Action.RACE_NEXT.id(race.id, race.round - 1), Style.PRIMARY)
    text = lines(heading(t, race), f"<#{race.channel_id}>", closes(t, race) if race.is_open else verdict(t, sheet))
    return Screen([text, row(play if race.is_open else None)], framed=True)


def day_table_line(t: Words, race: Race) -> Component:
    text = f"🏁 **{title(t, race)}** · {timestamp(race.starts_at or race.made_at, 't')} · <#{race.channel_id}>"
    return section(text, button(t("Join"), Action.RACE_JOIN_TODAY.id(race.id)))


def name_wins(t: Words, count: int) -> str:
    return t.plural("🏁 {n} race win", "🏁 {n} race wins", count)


def joined_note(t: Words, race: Race) -> Screen:
    text = t("You are in the race. I ping you in {channel} when it starts.", channel=f"<#{race.channel_id}>")
    return note(text, button(t("Leave"), Action.RACE_LEAVE.id(race.id, race.part)))


def every_night_note(t: Words) -> Screen:
    return note(t("You are in this race each time it repeats, until you tap Leave or miss two in a row."))


def call_off_question(t: Words, race: Race) -> Screen:
    return note(
        t("**Call this race off?** It gets no winner. Games that are under way can still be finished."),
        button(t("Call off"), Action.RACE_CALL_OFF_SURE.id(race.id), Style.DANGER),
    )


def stop_question(t: Words, race: Race) -> Screen:
    return note(
        t(
            "**Stop repeating this race?** If it is under way, or has racers for today, it is still played this "
            "time. The season’s ranking is kept, and an admin can resume the race."
        ),
        button(t("Stop repeating"), Action.RACE_STOP_SURE.id(race.id), Style.DANGER),
    )


def _menu_label(t: Words, race: Race) -> str:
    return f"{title(t, race)} · {terms(t, race)}"


def other_races_note(viewer: Viewer, race: Race, here: Sequence[Race], rounds: int, minutes: int) -> Screen | None:
    """A note for someone whose `/race` showed an existing race. It offers the channel's other races, and a new one."""
    t, manage = viewer.t, admin_row(viewer.t, race) if is_admin(viewer.actor, race) else None
    offers = [button(_menu_label(t, other), Action.RACE_BACK.id(other.id)) for other in here if other.id != race.id]
    if len(here) < MAX_IN_A_CHANNEL and (race.round or race.starts_at):
        offers.append(button(t("New race"), Action.RACE_NEW.id(rounds, minutes), Style.PRIMARY))
    question = t("This channel already has a race. Do you want a different one?")
    return Screen([question, *map(row, offers), manage], apart=True) if offers else None


def history_section(t: Words, races: list[Race]) -> list[Part]:
    listed = [f"- <#{race.channel_id}> · {_menu_label(t, race)}" for race in races]
    options = [(race.id, _menu_label(t, race)) for race in races]
    return [lines(t("### Races"), *listed), menu(Action.RACE_SHOW.id(), options, hint=t("Open a race"))]
