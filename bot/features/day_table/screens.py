"""The day's table, with yesterday's recap and any winners to name."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.names import MEDALS, member_name
from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, row, small
from bot.chat.screens.plain import timestamp
from bot.chat.screens.refusals import explain
from bot.core.calendar import date_of
from bot.features.champions.screens import title_picture, title_text
from bot.features.coaching.screens.replay import moving_picture
from bot.features.coaching.service.reviewing import Film
from bot.features.day_table.service.posts import BestGame, PostReason, Table
from bot.features.rankings.screens.day import day_lines, names
from bot.features.rankings.screens.ranking import ranking_id
from bot.locales import Words, translatable
from data.periods import Period, Span
from render.podium import podium_png


class Action(Actions):
    ON_TABLE = "ontable"
    TABLE_BEST_GAME = "bestgame"


REFUSALS = explain(
    {
        PostReason.NO_BEST_GAME: translatable("No winning game of daily #{day} is stored in this server."),
    }
)


_DIVIDER: Component = {"type": 14}


@lru_cache(maxsize=64)
def _podium_png(spread: frozenset[tuple[int | None, int]]) -> bytes:
    scores = [score for score, players in spread for _ in range(players)]
    wins = sorted((score for score in scores if score is not None), reverse=True)
    ranks = {score: wins.index(score) + 1 for score in set(wins)}
    return podium_png([(ranks[score], score) for score in wins], scores=scores)


def _podium(t: Words, spread: dict[int | None, int]) -> Picture:
    scores = sorted(spread, key=lambda score: 1 if score is None else -score)
    lost = t("lost")
    counts = (f"{lost if score is None else score}: {spread[score]}" for score in scores)
    alt = t("The podium, over the number of players for each score. {counts}.", counts=", ".join(counts))
    return Picture("podium.png", _podium_png(frozenset(spread.items())), alt)


def _look_back(t: Words, table: Table, *, has_room: bool) -> list[Part]:
    """The titles to name, or on other days yesterday's winners. With room, a prize or the podium follows them."""
    if titles := sorted(table.titles, key=lambda title: (list(Period).index(title.span.period), title.span.number)):
        return [_DIVIDER, *(title_text(t, each) for each in titles), title_picture(t, titles[-1]) if has_room else None]
    if (recap := table.recap) is None or not recap.finished:
        return []
    heading = t.plural("**Yesterday** · {n} player", "**Yesterday** · {n} players", recap.spread.total())
    if not (best := [standing for standing in recap.finished if standing.wins and standing.rank == 1]):
        return [_DIVIDER, heading]
    named = [member_name(each.user_id, each.name) for each in best]
    winners = f"{MEDALS[1]} {names(t, named, recap.spread[best[0].score])} · **{best[0].points}**"
    return [_DIVIDER, lines(heading, winners), _podium(t, recap.spread) if has_room else None]


def _today(t: Words, table: Table) -> str:
    if table.closes_at:
        heading = t("## Daily #{day} is open", day=table.day)
    elif table.results.playing:
        heading = t("## Daily #{day} is closing", day=table.day)
    else:
        heading = t("## Daily #{day} has closed", day=table.day)
    when = (
        t("Closes {when}", when=timestamp(table.closes_at)) if table.closes_at else t.date(date_of(table.day), "MMMEd")
    )
    streak = t.plural("Server streak: {n} day", "Server streak: {n} days", table.streak)
    return lines(
        heading,
        small(f"{when} · <@&{table.ping_role_id}>" if table.ping_role_id else when),
        small(streak) if table.streak else None,
        t("No results yet. Be the first!") if table.closes_at and not table.results.finished else None,
        *day_lines(t, table.results, table.coach_score),
    )


def table_screen(t: Words, table: Table, extras: Sequence[Part] = ()) -> Screen:
    """Make the day's table, with today first. Its buttons are two to a row, which is what a frame holds on a phone."""

    def pair(*buttons: Component | None) -> Component | None:
        return row(
            *(each | {"custom_id": Action.ON_TABLE.id(table.day, each["custom_id"])} for each in buttons if each)
        )

    rankings = button(t("Rankings"), ranking_id(Span(Period.TODAY, table.day)))
    day = table.best_of
    best = button(t("Best of #{day}", day=day), Action.TABLE_BEST_GAME.id(day)) if day else None
    if table.closes_at:
        rows = pair(button(t("Play the daily"), Link.DAILY.id(), Style.PRIMARY), rankings), pair(remind_button(t), best)
    else:
        rows = pair(play_today(t)), pair(rankings, best)
    # A full table fits a phone with either another feature's lines or a picture, but not with both.
    parts = [_today(t, table), *rows, *extras, *_look_back(t, table, has_room=not extras)]
    return Screen(parts, private=False, framed=True, role_ping=table.ping_role_id)


def best_game_screen(t: Words, best: BestGame) -> Screen:
    name = member_name(best.user_id, best.name)
    heading = t(
        "**The best game of daily #{day}:** {name} scored {score}.", day=best.day, name=name, score=best.game.score
    )
    practise = button(t("Practise this deal"), Link.PAST_DAILY.id(best.day, 0))
    return Screen([heading, moving_picture(t, Film(best.game, best.gif), "best.gif"), row(practise)], apart=True)
