"""What the bot posts in a server by itself: the day's table with its recap and champions, and the welcome."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.daily import play_today
from bot.screens.help import EXAMPLE
from bot.screens.parts import Component, Part, Picture, Screen, Style, button, lines, row, small
from bot.screens.plain import timestamp
from bot.screens.ranking import MEDALS, member_name, place_mark, ranking_id, span_name
from bot.screens.reminders import remind_button
from bot.screens.replay import moving_picture
from bot.services.calendar import date_of
from bot.services.posts import BestGame, Table
from bot.services.reviewing import Film
from data.champions import Title
from data.periods import Period, Span
from data.rankings import Day, Standing
from render import Prize, board_png, champion_png, podium_png

_DIVIDER: Component = {"type": 14}
_PRIZES = {Period.WEEK: ("🏅", Prize.MEDAL), Period.MONTH: ("🏆", Prize.TROPHY), Period.SEASON: ("👑", Prize.CROWN)}
# A table has up to six lists of names and ten lines, and a message holds 4,000 characters.
_LIST_CHARACTERS = 330


def _names(t: Words, names: Sequence[str], total: int) -> str:
    """As many as fit, and a count of the rest."""
    ends = accumulate(len(name) + len(", ") for name in names)
    shown = [name for name, end in zip(names, ends, strict=True) if end <= _LIST_CHARACTERS]
    rest = total - len(shown)
    return f"{', '.join(shown)} {_more(t, rest)}" if rest else t.join(shown)


def _more(t: Words, count: int) -> str:
    return t("and {count} more", count=t.number(count))


# A table is edited all day, and its pictures stay the same.
_champion_png = lru_cache(maxsize=32)(champion_png)


@lru_cache(maxsize=64)
def _podium_png(spread: frozenset[tuple[int | None, int]]) -> bytes:
    scores = [score for score, players in spread for _ in range(players)]
    wins = sorted((score for score in scores if score is not None), reverse=True)
    places = {score: wins.index(score) + 1 for score in set(wins)}
    return podium_png([(places[score], score) for score in wins], scores=scores)


def _title_text(t: Words, title: Title) -> str:
    count, (sign, _) = len(title.champions), _PRIZES[title.span.period]
    names = [member_name(champion.user_id, champion.name) for champion in title.champions]
    honour = t.plural("Champion", "Champions", count)
    points = t.plural("{n} point", "{n} points", title.champions[0].points)
    return lines(
        f"### {sign} {honour}",
        small(span_name(t, title.span)),
        f"**{_names(t, names, count)}** · {points}",
    )


def _title_picture(t: Words, title: Title) -> Picture:
    points = title.champions[0].points
    png = _champion_png(_PRIZES[title.span.period][1], points, players=len(title.champions))
    return Picture(
        "champion.png", png, t("A prize in a laurel wreath, over the winning total of {points}.", points=points)
    )


def _titles(t: Words, titles: list[Title]) -> list[Part]:
    """When a week and a month end together, the month gets the picture."""
    if not titles:
        return []
    first, *rest = sorted(titles, key=lambda title: title.span.period is Period.WEEK)
    return [_title_text(t, first), _title_picture(t, first), *(_title_text(t, title) for title in rest), _DIVIDER]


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
        podium.append(f"{MEDALS[place]} {_names(t, names, max(len(names), recap.spread.get(score, 0)))} · **{score}**")
    count = t.plural("{n} person played daily #{day}.", "{n} people played daily #{day}.", recap.page.players, day=day)
    heading = t("### Yesterday")
    if not podium:
        return [lines(heading, count, t("The deal beat everyone.")), _DIVIDER]
    picture = Picture("podium.png", _podium_png(frozenset(recap.spread.items())), _spoken_spread(t, recap.spread))
    return [lines(heading, *podium, small(count)), picture, _DIVIDER]


def _result(t: Words, standing: Standing) -> str:
    place = place_mark(standing) if standing.wins else "✖️"
    score = f"**{standing.points}**" if standing.wins else t("lost")
    return f"{place} {member_name(standing.user_id, standing.name)} · {score}"


def _today(t: Words, table: Table) -> str:
    results, page = table.results, table.results.page
    date = t.date(date_of(table.day), "EEE d MMM")
    if table.closes_at:
        heading, empty = t("## Foursquare daily #{day} is open", day=table.day), t("No results yet. Be the first!")
        date += " · " + t("closes {when}", when=timestamp(table.closes_at))
    else:
        heading, empty = t("## Foursquare daily #{day} has closed", day=table.day), t("No results on this day.")
    playing = _names(t, [member_name(player.user_id, player.name) for player in results.playing], results.playing_count)
    streak = t.plural("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", table.streak)
    return lines(
        heading,
        small(date),
        *(_result(t, standing) for standing in page.standings),
        _more(t, page.players - len(page.standings)) if page.players > len(page.standings) else None,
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
    return [row(button(t("Play"), Action.DAILY.id(), Style.PRIMARY), rankings), row(remind_button(t), best)]


def table_screen(t: Words, table: Table) -> Screen:
    """Today comes last, next to the buttons and at the bottom of the chat."""
    parts = [*_titles(t, table.titles), *_recap(t, table.day - 1, table.recap), _today(t, table), *_buttons(t, table)]
    return Screen(parts, private=False, framed=True, role_ping=table.ping_role_id)


def season_screen(t: Words, title: Title) -> Screen:
    over = t("Season {number} is over, and the next has begun.", number=title.span.number)
    return Screen(
        [
            *((_title_text(t, title), _title_picture(t, title)) if title.champions else ()),
            over,
            row(play_today(t), button(t("Rankings"), ranking_id(title.span))),
        ],
        private=False,
        framed=True,
    )


def best_game_screen(t: Words, best: BestGame) -> Screen:
    name = member_name(best.player.user_id, best.player.name)
    heading = t(
        "**The best game of daily #{day}:** {name} scored {score}.", day=best.day, name=name, score=best.game.score
    )
    practise = button(t("Practise this deal"), Action.PAST_DAILY.id(best.day, 0))
    return Screen([heading, moving_picture(t, Film(best.game, best.gif), "best.gif"), row(practise)], apart=True)


def welcome_screen(t: Words) -> Screen:
    return Screen(
        [
            lines(
                t("## Foursquare is here"),
                t(
                    "A solitaire of a few minutes: fill a 4×4 grid with face-up cards. Every day has one deal for "
                    "everyone, so see who in this server plays it best."
                ),
            ),
            Picture("board.png", board_png(EXAMPLE), t("A game in progress: seven piles, and a card to place.")),
            row(button(t("Play"), Action.DAILY.id(), Style.PRIMARY), button(t("Tutorial"), Action.TUTORIAL.id())),
            small(t("Admins: one tap posts the daily here every morning. `/server` has the rest.")),
            row(button(t("Post the daily here"), Action.POST_HERE.id())),
        ],
        private=False,
        framed=True,
    )
