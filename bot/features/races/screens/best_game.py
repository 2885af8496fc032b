"""The best game of a race's round."""

from dataclasses import replace

from bot.chat.screens import describe
from bot.chat.screens.parts import Screen, button, lines, row, small
from bot.chat.screens.plain import verbatim
from bot.features.coaching.screens.links import Links
from bot.features.coaching.screens.replay import replay_screen
from bot.features.coaching.service.reviewing import Film
from bot.features.races.screens import lists
from bot.features.races.screens.actions import Action
from bot.features.races.service.best_games import BestGame
from bot.locales import Words

REVIEWS = "race"


def best_game_title(t: Words, best: BestGame) -> str:
    name, result = lists.name(best.racer), describe.result(t, best.record)
    return t("Best game of round {round}", round=best.round) + f" · {name}, {result}"


def best_game_screen(t: Words, best: BestGame, film: Film) -> Screen:
    record = best.record
    title = lines(f"**{best_game_title(t, best)}**", small(t("Deal code {code}", code=verbatim(record.code))))
    replay = replay_screen(t, title, film)
    onward = row(
        button(t("Review"), Links(REVIEWS, record.id).overview()),
        button(t("Practise this deal"), Action.RACE_PRACTISE.id(record.id)),
    )
    return replace(replay, parts=[*replay.parts, onward])
