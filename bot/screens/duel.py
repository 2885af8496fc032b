"""A duel's message. It shows no score until both players have finished."""

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.parts import Component, Picture, Screen, Style, button, lines, row, small
from bot.screens.plain import label, plain, timestamp, verbatim
from bot.services.modes.duel import Match
from data.duels import Stage
from data.games import GameRecord
from render import pair_png


def _sides(t: Words, match: Match) -> list[tuple[str, GameRecord | None]]:
    duel, gone = match.duel, t("a former player")
    return [(duel.challenger_name or gone, match.challenger), (duel.opponent_name or gone, match.opponent)]


def duel_status(t: Words, match: Match) -> str:
    """Where an accepted duel stands."""
    sides = [(f"**{plain(name)}**", record) for name, record in _sides(t, match)]
    if not match.over:
        states = [
            t("⏳ {name} has not finished", name=name)
            if record and record.result is None
            else t("✅ {name} has finished", name=name)
            for name, record in sides
        ]
        return lines(
            *states, t("Scores show when both have. Time is up {when}.", when=timestamp(match.duel.expires_at))
        )
    # A bare score, because both may have won their game.
    scores = [f"{name} · {describe.result(t, r) if r.score is None else r.score}" for name, r in sides if r]
    if len(scores) < len(sides):
        return lines(t("One player deleted their data, so this duel has no winner."), *scores)
    winner = next((name for name, record in sides if record and record.user_id == match.winner_id), None)
    return lines(t("🏆 {name} wins the duel!", name=winner) if winner else t("🤝 The duel is a draw."), *scores)


def _challenge(t: Words, match: Match) -> tuple[str, Component | None]:
    duel = match.duel
    name = f"**{plain(duel.challenger_name or '')}**"
    opponent = f"<@{duel.opponent_id}>" if duel.opponent_id else t("anyone")
    challenge = t("⚔️ {name} challenges {opponent} to a Foursquare duel.", name=name, opponent=opponent)
    if duel.stage is not Stage.OPEN:
        why = {
            Stage.DECLINED: t("The challenge was declined."),
            Stage.WITHDRAWN: t("The challenge was withdrawn."),
            Stage.LAPSED: t("The challenge has lapsed. Start a new one with `/duel`."),
        }
        return lines(small(challenge), why[duel.stage]), None
    terms = t("One deal, each in your own time; the higher score wins. Lapses {when}.", when=timestamp(duel.expires_at))
    return lines(challenge, small(terms)), row(
        button(t("Accept"), Action.DUEL_ACCEPT.id(duel.id), Style.GOOD),
        button(t("Call off"), Action.DUEL_CALL_OFF.id(duel.id)),
    )


def _last_boards(t: Words, match: Match) -> Picture | None:
    if not (match.over and match.challenger and match.opponent):
        return None
    games = match.challenger.replay(), match.opponent.replay()
    described = (
        " ".join([f"{label(name)}:", *describe.rows(t, game.board)])
        for (name, _), game in zip(_sides(t, match), games, strict=True)
    )
    return Picture("duel.png", pair_png(*games), " ".join(described))


def duel_screen(t: Words, match: Match, *, private: bool = False) -> Screen:
    duel = match.duel
    if duel.stage is not Stage.ACCEPTED:
        return Screen(_challenge(t, match), private=private, framed=True)
    left, right = (plain(name) for name, _ in _sides(t, match))
    heading = t("### ⚔️ {left} against {right}", left=left, right=right)
    boards = _last_boards(t, match)
    if match.over:
        record = match.challenger or match.opponent
        code = small(t("Deal {code}", code=verbatim(record.code))) if record else None
        buttons = row(button(t("Rematch"), Action.REMATCH.id(duel.id), Style.PRIMARY) if boards else None)
    else:
        code = None
        buttons = row(
            button(t("Play"), Action.DUEL_PLAY.id(duel.id), Style.PRIMARY), button(t("Result"), Action.DUEL.id(duel.id))
        )
    return Screen([lines(heading, duel_status(t, match)), boards, code, buttons], private=private, framed=True)
