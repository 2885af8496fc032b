"""The private lists of everyone: in one race, and in the table of a repeating race."""

from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Screen, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.core.paging import Paging
from bot.features.races.screens import lists
from bot.features.races.screens.actions import Action
from bot.features.races.screens.race import best_button, closes, heading, play_button, race_screen, table_title, verdict
from bot.features.races.service.sheet import Sheet
from data.races import RaceStage


def standings_screen(viewer: Viewer, sheet: Sheet, page: int | None = None) -> Screen:
    """Every racer with each round's points, the open round's too. It starts on the viewer's own page."""
    t, race, own = viewer.t, sheet.race, viewer.actor.user_id
    if not race.round:
        return race_screen(t, sheet, race.part)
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
                small(t("Points decide, then wins, then the time that the wins took.")),
                page_number(t, paging),
            ),
            page_buttons(t, paging, lambda number: Action.RACE_PAGE.id(race.id, number)),
            row(play_button(t, race) if race.is_open and not (run and run.result) else None),
            # Two to a row, which is all that a phone has room for.
            *(row(*best[start : start + 2]) for start in range(0, len(best), 2)),
        ],
        framed=True,
    )


def table_screen(viewer: Viewer, sheet: Sheet, page: int) -> Screen:
    """Once the night has started, its own standings take the table's place."""
    t, table, own = viewer.t, sheet.table, viewer.actor.user_id
    if table is None:
        return standings_screen(viewer, sheet)
    paging = Paging.nearest(page, lists.PAGE, len(table.rows))
    nights = [" · ".join("–" if n is None else str(n) for n in r.by_night) for r in table.rows if r.user_id == own]
    text = lines(
        f"### {table_title(t, table)}",
        *(lists.table_row(each, own=each.user_id == own) for each in table.rows[paging.skip :][: paging.size]),
        small(t.plural("Each racer’s best night counts.", "Each racer’s best {n} nights count.", table.counted)),
        small(t("Your nights: {points}", points=nights[0])) if nights else None,
        page_number(t, paging),
    )
    return Screen([text, page_buttons(t, paging, lambda n: Action.RACE_TABLE.id(sheet.race.id, n))], framed=True)
