"""What the daily puts in a channel: a shared result, and the server's post."""

from dataclasses import replace

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.parts import Component, Screen, Style, button, lines, note, row, small
from bot.screens.plain import plain
from bot.screens.ranking import standing_lines
from bot.screens.viewer import Viewer
from bot.services.calendar import date_of
from bot.services.endings import Ending
from bot.services.schedule import Post
from bot.services.standings import Leaderboard
from engine import Game

# From no pile down to four, and then too many. They differ in shape, so colour plays no part.
_MOONS = "🌕🌖🌗🌘🌑💥"
_TRACE_WIDTH = 10


def _play_today(t: Words) -> Component | None:
    return row(button(t("Play today’s daily"), Action.DAILY.id(), Style.PRIMARY))


def _trace(game: Game) -> list[str]:
    """How many piles were down after each turn. It names no card and no cell."""
    moons = "".join(_MOONS[min(len(p.board.down), len(_MOONS) - 1)] for p in game.positions())[1:]
    return [moons[start : start + _TRACE_WIDTH] for start in range(0, len(moons), _TRACE_WIDTH)]


def share_screen(viewer: Viewer, ending: Ending) -> Screen:
    t, record = viewer.t, ending.turn.record
    streak = ending.aftermath.streak
    summary = [
        describe.result(t, record).capitalize(),
        t("par {par}", par=ending.daily.par) if ending.daily else None,
        t("🔥 streak {streak}", streak=streak) if streak else None,
    ]
    text = lines(
        f"Foursquare #{record.day} · {plain(viewer.actor.name)}",
        " · ".join(filter(None, summary)),
        *_trace(ending.turn.game),
    )
    return Screen([text, _play_today(t)], private=False, apart=True, for_channel=True, copyable=True)


def post_screen(t: Words, post: Post) -> Screen:
    results, played = post.results, post.day - 1
    podium = [standing for standing in results.standings if standing.place <= 3 and standing.wins]
    count = t.plural("{n} person played daily #{day}.", "{n} people played daily #{day}.", results.players, day=played)
    streak = t.plural("🔥 This server’s streak: {n} day.", "🔥 This server’s streak: {n} days.", post.streak)
    text = lines(
        t("## Foursquare daily #{day} is open", day=post.today),
        small(t.date(date_of(post.today), "EEEE d MMMM y")),
        count if results.players else t("Nobody played daily #{day}. Be the first today!", day=played),
        *standing_lines(t, Leaderboard.DAILY, replace(results, standings=podium), single=True),
        streak if post.streak else None,
    )
    return Screen([text, _play_today(t)], private=False, framed=True)


def which_date_screen(t: Words, days: list[int]) -> Screen:
    choices = (
        button(t.date(date_of(day), "d MMMM y"), Action.PAST_DAILY.id(max(day, 0), 0)) for day in _distinct(days)
    )
    return note(t("Day and month could be either way round. Which date do you mean?"), *choices)


def _distinct(days: list[int]) -> list[int]:
    """Dates before the first daily all get one answer, and Discord refuses two buttons with one ID."""
    return list({max(day, 0): day for day in days}.values())
