"""The best game of a race's round."""

from dataclasses import replace

from bot.locales import Words
from bot.screens import describe
from bot.screens import race_lists as lists
from bot.screens.actions import Action
from bot.screens.parts import Screen, button, lines, row, small
from bot.screens.plain import verbatim
from bot.screens.replay import replay_screen
from bot.screens.review_links import Links
from bot.services.races import BestGame
from bot.services.reviewing import Film

REVIEWS = "race"


def best_game_title(t: Words, best: BestGame) -> str:
    name, result = lists.name(best.racer), describe.result(t, best.record)
    return t("Best game of round {round} · {name}, {result}", round=best.round, name=name, result=result)


def best_game_screen(t: Words, best: BestGame, film: Film) -> Screen:
    record = best.record
    title = lines(f"**{best_game_title(t, best)}**", small(t("Deal {code}", code=verbatim(record.code))))
    replay = replay_screen(t, title, film)
    onward = row(
        button(t("Review"), Links(REVIEWS, record.id).overview()),
        button(t("Practise this deal"), Action.RACE_PRACTISE.id(record.id)),
    )
    return replace(replay, parts=[*replay.parts, onward])
