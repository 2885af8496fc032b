"""An admin's look at a player whose results are doubted."""

from bot.chat.screens.names import member_name
from bot.chat.screens.parts import Component, Screen, Style, button, lines, menu, row, small, user_menu
from bot.chat.screens.viewer import Viewer
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.service.doubts import Doubt
from bot.features.play.screens.mode import game_label
from bot.locales import Words
from coach.fair_play import RARE, FairPlay
from data.games import GameRecord

_STRUCK_NAMED = 3


def doubt_menu(t: Words) -> Component:
    """The menu of players that leads an admin to `doubt_screen`."""
    return user_menu(Action.PICK_PLAYER.id(), t("Doubt a result?"))


def _how_often(t: Words, chance: float) -> str:
    if chance < 0.01:
        times = t.number(100 if chance >= RARE else round(1 / RARE))
        return small(t("An honest player gets this or better less than once in {times} times.", times=times))
    return small(t("An honest player gets this or better {share} of the time.", share=t.percent(chance)))


def _figures(t: Words, figures: FairPlay) -> list[str]:
    shown = []
    if figures.beatable:
        beaten = t.plural(
            "**Beat the coach:** in {count} of {n} daily",
            "**Beat the coach:** in {count} of {n} dailies",
            figures.beatable,
            count=figures.beat_par,
        )
        shown += [beaten, _how_often(t, figures.beat_par_chance)]
    if figures.mean_luck is not None:
        luck = t.plural(
            "**Luck of the draw:** {points} points a game, in {n} daily",
            "**Luck of the draw:** {points} points a game, in {n} dailies",
            figures.reviewed,
            points=t.number(figures.mean_luck, "+0.0;-0.0"),
        )
        shown += [luck, _how_often(t, figures.luck_chance)]
    return shown


def _results_menu(viewer: Viewer, results: list[GameRecord], hint: str, *, strikes: bool) -> Component | None:
    options = [(record.id, game_label(viewer, record)) for record in results]
    return menu(Action.STRIKE.id(strikes), options, hint=hint) if options else None


def doubt_screen(viewer: Viewer, doubt: Doubt) -> Screen:
    t = viewer.t
    figures, struck = _figures(t, doubt.figures), len(doubt.struck)
    latest_struck = [small(game_label(viewer, record)) for record in doubt.struck[:_STRUCK_NAMED]]
    caution = t(
        "A player who knows the cards in advance tends to beat the coach and look lucky, but these figures prove "
        "nothing."
    )
    return Screen(
        [
            lines(
                t("### Results of {name}", name=member_name(doubt.user_id, None)),
                *figures,
                None if doubt.counting or struck else t("They have finished no ranked game in this server."),
            ),
            caution if figures else None,
            _results_menu(viewer, doubt.counting, t("Strike a result from the rankings"), strikes=True),
            lines(t("**Struck from the rankings:** {count}", count=struck), *latest_struck) if struck else None,
            _results_menu(viewer, doubt.struck, t("Put a result back"), strikes=False),
            row(button(t("Back"), Action.SERVER_PAGE.id(Tab.PLAYERS))),
        ],
        framed=True,
    )


def strike_question(viewer: Viewer, record: GameRecord) -> Screen:
    t = viewer.t
    text = lines(
        t("**Strike this result of {name} from the rankings?**", name=member_name(record.user_id, None)),
        game_label(viewer, record),
        t(
            "It leaves this server’s rankings and tables, and any title that it won goes to the next player. "
            "Whoever played it keeps their streak, and can see that it was struck. You can put it back."
        ),
    )
    # Translators: a button that takes a result out of the rankings.
    sure = button(t("Strike it"), Action.STRIKE_SURE.id(record.id), Style.DANGER)
    return Screen([text, row(button(t("Back"), Action.PLAYER_GAMES.id(record.user_id)), sure)], framed=True)
