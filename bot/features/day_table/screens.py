"""The day's table, with its recap and champions."""

from functools import lru_cache
from itertools import groupby

from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.names import MEDALS, and_more, member_name, name_list
from bot.chat.screens.parts import Component, Part, Picture, Screen, Style, button, lines, row, small
from bot.chat.screens.plain import timestamp
from bot.chat.screens.refusals import explain
from bot.core.calendar import date_of
from bot.features.champions.screens import title_picture, title_text
from bot.features.coaching.screens.replay import moving_picture
from bot.features.coaching.service.reviewing import Film
from bot.features.day_table.service.posts import BestGame, PostReason, Table
from bot.features.rankings.screens.ranking import place_mark, ranking_id
from bot.locales import Words, translatable
from data.champions import Title
from data.periods import Period, Span
from data.rankings.boards import Day, RankingRow
from render import podium_png


class Action(Actions):
    TABLE_BEST_GAME = "bestgame"


explain(
    {
        PostReason.NO_BEST_GAME: translatable("No winning game of daily #{day} is stored in this server."),
    }
)


_DIVIDER: Component = {"type": 14}


@lru_cache(maxsize=64)
def _podium_png(spread: frozenset[tuple[int | None, int]]) -> bytes:
    scores = [score for score, players in spread for _ in range(players)]
    wins = sorted((score for score in scores if score is not None), reverse=True)
    places = {score: wins.index(score) + 1 for score in set(wins)}
    return podium_png([(places[score], score) for score in wins], scores=scores)


def _titles(t: Words, titles: list[Title]) -> list[Part]:
    """When a week and a month end together, the month gets the picture."""
    if not titles:
        return []
    first, *rest = sorted(titles, key=lambda title: title.span.period is Period.WEEK)
    return [title_text(t, first), title_picture(t, first), *(title_text(t, title) for title in rest), _DIVIDER]


def _spoken_spread(t: Words, spread: dict[int | None, int]) -> str:
    scores = sorted(spread, key=lambda score: 1 if score is None else -score)
    lost = t("lost")
    counts = (f"{lost if score is None else score}: {spread[score]}" for score in scores)
    return t("The podium, over the number of players for each score. {counts}.", counts=", ".join(counts))


def _recap(t: Words, day: int, recap: Day | None) -> list[Part]:
    if recap is None or not recap.page.players:
        return []
    podium = []
    for place, tied in groupby((s for s in recap.page.standings if s.wins and s.place in MEDALS), lambda s: s.place):
        standings = list(tied)
        names, score = [member_name(s.user_id, s.name) for s in standings], standings[0].points
        podium.append(
            f"{MEDALS[place]} {name_list(t, names, max(len(names), recap.spread.get(score, 0)))} · **{score}**"
        )
    count = t.plural("{n} person played daily #{day}.", "{n} people played daily #{day}.", recap.page.players, day=day)
    heading = t("### Yesterday")
    if not podium:
        return [lines(heading, count, t("The deal beat everyone.")), _DIVIDER]
    picture = Picture("podium.png", _podium_png(frozenset(recap.spread.items())), _spoken_spread(t, recap.spread))
    return [lines(heading, *podium, small(count)), picture, _DIVIDER]


def _result(t: Words, standing: RankingRow) -> str:
    place = place_mark(standing) if standing.wins else "✖️"
    score = f"**{standing.points}**" if standing.wins else t("lost")
    return f"{place} {member_name(standing.user_id, standing.name)} · {score}"


def _today(t: Words, table: Table) -> str:
    results, page = table.results, table.results.page
    date = t.date(date_of(table.day), "MMMEd")
    if table.closes_at:
        heading, empty = t("## Foursquare daily #{day} is open", day=table.day), t("No results yet. Be the first!")
        date += " · " + t("closes {when}", when=timestamp(table.closes_at))
    else:
        heading, empty = t("## Foursquare daily #{day} has closed", day=table.day), t("No results on this day.")
    playing = name_list(
        t, [member_name(player.user_id, player.name) for player in results.playing], results.playing_count
    )
    streak = t.plural("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", table.streak)
    return lines(
        heading,
        small(date),
        *(_result(t, standing) for standing in page.standings),
        and_more(t, page.players - len(page.standings)) if page.players > len(page.standings) else None,
        None if page.players else empty,
        t("🃏 Playing: {names}", names=playing) if results.playing_count else None,
        streak if table.streak else None,
        f"<@&{table.ping_role_id}>" if table.ping_role_id else None,
    )


def _buttons(t: Words, table: Table) -> list[Part]:
    """Two to a row, which is what a frame holds on a phone."""
    rankings = button(t("Rankings"), ranking_id(Span(Period.TODAY, table.day)))
    day = table.best_of
    best = button(t("Best of #{day}", day=day), Action.TABLE_BEST_GAME.id(day)) if day else None
    if table.closes_at is None:
        return [row(play_today(t)), row(rankings, best)]
    return [row(button(t("Play"), Link.DAILY.id(), Style.PRIMARY), rankings), row(remind_button(t), best)]


def table_screen(t: Words, table: Table) -> Screen:
    """Today comes last, next to the buttons and at the bottom of the chat."""
    parts = [*_titles(t, table.titles), *_recap(t, table.day - 1, table.recap), _today(t, table), *_buttons(t, table)]
    return Screen(parts, private=False, framed=True, role_ping=table.ping_role_id)


def best_game_screen(t: Words, best: BestGame) -> Screen:
    name = member_name(best.player.user_id, best.player.name)
    heading = t(
        "**The best game of daily #{day}:** {name} scored {score}.", day=best.day, name=name, score=best.game.score
    )
    practise = button(t("Practise this deal"), Link.PAST_DAILY.id(best.day, 0))
    return Screen([heading, moving_picture(t, Film(best.game, best.gif), "best.gif"), row(practise)], apart=True)
