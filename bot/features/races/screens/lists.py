"""A race's names, scores and standings as lines of text, cut to what a message can hold."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens.names import MEDALS, and_more, name_list
from bot.chat.screens.parts import lines
from bot.chat.screens.plain import plain
from bot.features.races.service.nights import TableRow
from bot.features.races.service.sheet import RacerTotal, Sheet
from bot.locales import Words
from data.games import Result
from data.race_rounds import Run
from data.races import Racer

PAGE = 15
# These rows, a list of names and the pings of 100 racers stay within Discord's 4,000 characters whatever the names are.
_PUBLIC_ROWS = 6
_NAME_LENGTH = 20


def name(racer: Racer | TableRow, *, own: bool = False) -> str:
    shown = plain(racer.name, _NAME_LENGTH)
    return f"__{shown}__" if own else shown


def stopwatch(time: timedelta) -> str:
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def names(t: Words, racers: Sequence[Racer | TableRow]) -> str:
    return name_list(t, [name(racer) for racer in racers], len(racers))


def rows(t: Words, texts: Sequence[str]) -> str:
    """The top of a list, for a public message."""
    return lines(*texts[:_PUBLIC_ROWS], and_more(t, len(texts) - _PUBLIC_ROWS) if texts[_PUBLIC_ROWS:] else None)


def _rank(rank: int, *, medal: bool = False) -> str:
    # The full stop is escaped, because Discord would renumber a list, and a tie repeats a number.
    return MEDALS[rank] if medal and rank in MEDALS else f"{rank}\\."


def _score(t: Words, run: Run) -> str:
    if run.score is not None:
        return f"**{run.score}**"
    return {Result.RESIGNED: t("resigned"), Result.EXPIRED: t("expired")}.get(run.result or Result.WON, t("lost"))


def standing_row(
    t: Words, standing: RacerTotal, *, medal: bool = False, own: bool = False, by_round: bool = False
) -> str:
    """A racer's line in the standings. `by_round` adds each round's points, with a dash for one missed."""
    who = f"{_rank(standing.rank, medal=medal and standing.wins > 0)} {name(standing.racer, own=own)}"
    if not standing.played:
        return f"{who} · " + t("no result")
    time = f" · {stopwatch(standing.time)}" if standing.wins else ""
    if len(standing.runs) == 1 and standing.runs[0]:
        return f"{who} · {_score(t, standing.runs[0])}{time}"
    each = f" ({' + '.join(str(run.score or 0) if run else '–' for run in standing.runs)})" if by_round else ""
    wins = t.plural("{n} game won", "{n} games won", standing.wins)
    return f"{who} · **{standing.points}**{each} · {wins}{time}"


def leaders(t: Words, standings: Sequence[RacerTotal], *, medals: bool = False) -> str:
    """The best of those who have finished a game."""
    return rows(t, [standing_row(t, standing, medal=medals) for standing in standings if standing.played])


def table_row(row: TableRow, *, own: bool = False) -> str:
    return f"{_rank(row.rank)} {name(row, own=own)} · **{row.points}**"


def waiting_for(t: Words, sheet: Sheet) -> str | None:
    awaited = [racer for racer in sheet.awaited if racer.user_id not in sheet.hidden]
    return t("⏳ Waiting for {names}", names=names(t, awaited)) if awaited else None
