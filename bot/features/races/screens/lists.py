"""A race's names, scores and standings as lines of text, cut to what a message can hold."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.chat.screens.names import MEDALS
from bot.chat.screens.parts import lines
from bot.chat.screens.plain import plain
from bot.features.races.service.sheet import RacerTotal, Sheet
from bot.locales import Words
from data.games import Result
from data.races import Racer, Run

PAGE = 20
_NAME_LENGTH = 20
# Two lists of each kind, with the rest of a message, stay within Discord's 4,000 characters whatever the names are.
_ROOM_FOR_ROWS, _ROOM_FOR_NAMES = 1000, 400


def name(racer: Racer) -> str:
    return plain(racer.name, _NAME_LENGTH)


def stopwatch(time: timedelta) -> str:
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _fitting(t: Words, texts: Sequence[str], room: int, most: int) -> list[str]:
    kept: list[str] = []
    for text in texts[:most]:
        room -= len(text.encode("utf-16-le")) // 2 + 2
        if room < 0:
            break
        kept.append(text)
    left = len(texts) - len(kept)
    return [*kept, t("and {count} more", count=left)] if left else kept


def names(t: Words, racers: Iterable[Racer]) -> str:
    return ", ".join(_fitting(t, [name(racer) for racer in racers], _ROOM_FOR_NAMES, 2 * PAGE))


def rows(t: Words, texts: Sequence[str]) -> str:
    return lines(*_fitting(t, texts, _ROOM_FOR_ROWS, PAGE))


def _place(standing: RacerTotal) -> str:
    medal = MEDALS.get(standing.place) if standing.wins else None
    # Escaped, because Discord would renumber a list, and a tie repeats a number.
    return medal or f"{standing.place}\\."


def _score(t: Words, run: Run) -> str:
    if run.score is not None:
        return f"**{run.score}**"
    return {Result.RESIGNED: t("resigned"), Result.EXPIRED: t("out of time")}.get(run.result or Result.WON, t("lost"))


def score_rows(t: Words, sheet: Sheet, number: int) -> list[str]:
    """The finished games of one round, best first."""
    return [
        f"{'▫️' if run.score is None else '✅'} {name(standing.racer)} · {_score(t, run)} · {stopwatch(run.time)}"
        for standing in sheet.standings(number, number)
        if (run := standing.runs[0])
    ]


def standing_row(t: Words, standing: RacerTotal, *, own: bool = False, by_round: bool = False) -> str:
    """`by_round` adds each round's points, with a dash for a round that was missed."""
    who = f"{_place(standing)} {f'__{name(standing.racer)}__' if own else name(standing.racer)}"
    if not standing.played:
        return f"{who} · **0** · " + t("no game")
    if len(standing.runs) == 1 and standing.runs[0]:
        return f"{who} · {_score(t, standing.runs[0])} · {stopwatch(standing.time)}"
    each = f" ({' + '.join(str(run.score or 0) if run else '–' for run in standing.runs)})" if by_round else ""
    wins = t.plural("{n} win", "{n} wins", standing.wins)
    return f"{who} · **{standing.points}**{each} · {wins} · {stopwatch(standing.time)}"


def progress(t: Words, sheet: Sheet) -> str:
    """Who the open round is waiting for."""
    awaited = [racer for racer in sheet.awaited if racer.user_id not in sheet.hidden]
    playing = [racer for racer in awaited if sheet.run(racer)]
    absent = [racer for racer in awaited if not sheet.run(racer)]
    return lines(
        t("🃏 Playing: {names}", names=names(t, playing)) if playing else None,
        t("⏳ Yet to play: {names}", names=names(t, absent)) if absent else None,
    )
