"""The private lists of everyone: in one race, and in the table of a repeating race."""

from dataclasses import replace

from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Component, Screen, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.core.paging import Paging
from bot.features.races.screens import lists
from bot.features.races.screens.actions import Action
from bot.features.races.screens.race import (
    admin_row,
    best_button,
    closes,
    heading,
    play_button,
    race_screen,
    table_title,
    verdict,
)
from bot.features.races.service.rules import is_admin
from bot.features.races.service.sheet import Sheet
from data.races import RaceStage


def _manage(viewer: Viewer, sheet: Sheet) -> Component | None:
    return admin_row(viewer.t, sheet.latest) if is_admin(viewer.actor, sheet.race) else None


def standings_screen(viewer: Viewer, sheet: Sheet, page: int | None = None) -> Screen:
    """Every racer with each round's points, the open round's too. It starts on the viewer's own page."""
    t, race, own = viewer.t, sheet.race, viewer.actor.user_id
    if not race.round:
        screen = race_screen(t, sheet, race.part)
        return replace(screen, parts=[*screen.parts, _manage(viewer, sheet)])
    standings, medal = sheet.standings(1, race.round), race.stage is RaceStage.OVER
    if page is None:
        page = next((n // lists.PAGE for n, s in enumerate(standings) if s.racer.user_id == own), 0)
    paging = Paging.nearest(page, lists.PAGE, len(standings))
    listed, run = standings[paging.skip :][: paging.size], sheet.runs.get((race.round, own))
    best = [best_button(t, sheet, n, numbered=race.rounds > 1) for n in range(1, race.round + 1)]
    return Screen(
        [
            lines(heading(t, race), closes(t, race) if race.is_open else verdict(t, sheet)),
            lines(
                *(lists.standing_row(t, s, medal=medal, own=s.racer.user_id == own, by_round=True) for s in listed),
                small(t("An admin has hidden you from this server’s rankings.")) if own in sheet.hidden else None,
                small(t("Ranked by points, then games won, then speed in those games.")),
                page_number(t, paging),
            ),
            page_buttons(t, paging, lambda number: Action.RACE_PAGE.id(race.id, number)),
            row(play_button(t, race) if race.is_open and not (run and run.result) else None),
            # Two to a row, which is all that a phone has room for.
            *(row(*best[start : start + 2]) for start in range(0, len(best), 2)),
            _manage(viewer, sheet),
        ],
        framed=True,
    )


def table_screen(viewer: Viewer, sheet: Sheet, page: int) -> Screen:
    """The season's table. While a round is open, the night's own standings are shown in its stead."""
    t, table, own = viewer.t, sheet.table, viewer.actor.user_id
    if table is None:
        return standings_screen(viewer, sheet)
    paging = Paging.nearest(page, lists.PAGE, len(table.rows))
    nights = [" · ".join("–" if n is None else str(n) for n in r.by_night) for r in table.rows if r.user_id == own]
    counted = t.plural("Each racer’s best race counts.", "Each racer’s best {n} races count.", table.counted)
    text = lines(
        f"### {table_title(t, sheet.race, table)}"
        if table.nights
        else t("No race of this season has been played yet."),
        *(lists.table_row(each, own=each.user_id == own) for each in table.rows[paging.skip :][: paging.size]),
        small(counted) if table.nights else None,
        small(t("Your points by race: {points}", points=nights[0])) if nights else None,
        page_number(t, paging),
    )
    pages = page_buttons(t, paging, lambda number: Action.RACE_TABLE.id(sheet.race.id, number))
    return Screen([text, pages, _manage(viewer, sheet)], framed=True)
