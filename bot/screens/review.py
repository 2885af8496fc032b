"""A review, its moves one by one, and replays."""

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.board import title
from bot.screens.modes import game_name
from bot.screens.parts import MAX_OPTIONS, Component, Part, Picture, Screen, Style, button, lines, menu, row, small
from bot.screens.viewer import Viewer
from bot.services.reviewing import Film, Reviewed
from engine import BEST_SCORE
from render import choice_png, expectation_png

_SIGNED = "+0.0;−0.0"


def _judgement(t: Words, reviewed: Reviewed, index: int) -> str:
    turn, before = reviewed.review.turns[index], reviewed.positions[index]
    card = describe.card_name(before.preview(turn.played).card)
    move = t("**Move {number}:** {card} on {cell}.", number=index + 1, card=card, cell=turn.played)
    if turn.played == turn.best:
        return move + " " + t("The coach agrees.")
    if not turn.cost:
        return move + " " + t("As good as the coach’s {best}.", best=turn.best)
    return move + " " + t("The coach’s {best} was worth **{cost}** more.", best=turn.best, cost=t.tenths(turn.cost))


def _comparison(viewer: Viewer, reviewed: Reviewed, index: int) -> Part:
    t, turn, before = viewer.t, reviewed.review.turns[index], reviewed.positions[index]
    effects = [describe.effect(t, before.preview(turn.played))]
    if turn.best != turn.played:
        effects.append(describe.effect(t, before.preview(turn.best), made=False))
    return viewer.picture(
        f"move-{index + 1}.png",
        lambda: choice_png(before, turn.played, turn.best, theme=viewer.theme),
        " ".join(effects),
    )


def _move_menus(t: Words, reviewed: Reviewed) -> list[Component]:
    """Every move, in one menu or two."""
    options = []
    for index, turn in enumerate(reviewed.review.turns):
        cost = f" · −{t.tenths(turn.cost)}" if turn.cost else ""
        options.append((index, t("Move {number}", number=index + 1) + f" · {turn.played}{cost}"))
    size = 20 if len(options) > MAX_OPTIONS else MAX_OPTIONS
    return [
        menu(
            Action.STEP.id(reviewed.record.id, start),
            options[start : start + size],
            hint=t("Go to move {first}–{last}", first=start + 1, last=min(start + size, len(options))),
        )
        for start in range(0, len(options), size)
    ]


def review_screen(viewer: Viewer, reviewed: Reviewed) -> Screen:
    t, record, review = viewer.t, reviewed.record, reviewed.review
    played_out = record.result is not None and record.result.played_out
    costliest = review.costliest()
    values = [review.start, *(turn.expected_played for turn in review.turns)]
    end = t("Your score: **{score}**", score=round(review.end))
    account = lines(
        t("## Review · {game}, {result}", game=game_name(t, record), result=describe.result(t, record)),
        t("Expected at the start: **{score}**", score=t.tenths(review.start)),
        t("Your choices: **{points}**", points=t.number(-review.lost_by_choices or 0.0, "0.0;−0.0")),
        t("Luck of the draw: **{points}**", points=t.number(review.luck, _SIGNED)),
        end if played_out else t("Expected where you stopped: **{score}**", score=t.tenths(review.end)),
    )
    described = t("Expected score after each move: {scores}.", scores=", ".join(str(round(value)) for value in values))
    marked = [index + 1 for index in costliest]
    parts: list[Part] = [
        account,
        viewer.picture("review.png", lambda: expectation_png(values, marked=marked), described),
    ]
    for index in costliest:
        parts += [_judgement(t, reviewed, index), _comparison(viewer, reviewed, index)]
    flawless = t("No move cost you anything. Well played!") if review.turns and not costliest else None
    method = t("Each move is judged on the cards seen by then, by the score that the coach would expect from there.")
    buttons = row(
        button(t("Step through"), Action.STEP.id(record.id, 0, 0), Style.PRIMARY) if review.turns else None,
        None if reviewed.sealed else button(t("Best line"), Action.BEST_LINE.id(record.id)),
    )
    return Screen([*parts, lines(flawless, small(method)), *_move_menus(t, reviewed), buttons])


def step_screen(viewer: Viewer, reviewed: Reviewed, index: int) -> Screen:
    t, record, turns = viewer.t, reviewed.record, reviewed.review.turns
    expected = t(
        "Move {number} of {moves} · expected score {score}",
        number=index + 1,
        moves=len(turns),
        score=t.tenths(turns[index].expected_played),
    )

    def stepper(label: str, to: int) -> Component:
        inside = 0 <= to < len(turns)
        return button(label, Action.STEP.id(record.id, to < index, to if inside else index), disabled=not inside)

    return Screen(
        [
            lines(small(expected), _judgement(t, reviewed, index)),
            viewer.board(reviewed.positions[index], stopped=True) if viewer.text_only else None,
            _comparison(viewer, reviewed, index),
            row(stepper(t("Previous"), index - 1), stepper(t("Next"), index + 1)),
            row(
                button(t("Overview"), Action.REVIEW.id(record.id, True)),
                None if reviewed.sealed else button(t("Play from here"), Action.RETRY.id(record.id, index, 0)),
            ),
        ],
    )


def _moves(t: Words, film: Film, name: str) -> Part:
    placed = (position.last for position in film.game.positions())
    described = t("Moves: {moves}.", moves=", ".join(f"{move.card.rank_name} → {move.cell}" for move in placed if move))
    return Picture(name, film.gif, described) if film.gif else described


def replay_screen(viewer: Viewer, film: Film, public: bool) -> Screen:
    t, public = viewer.t, public and not film.sealed
    post = None if public or film.sealed else button(t("Post in the channel"), Action.REPLAY.id(film.record.id, True))
    sealed = small(t("Only you can see this while others can still play the deal.")) if film.sealed else None
    heading = lines(f"{title(viewer, film.record)} · {describe.result(t, film.record)}", sealed)
    return Screen([heading, _moves(t, film, "replay.gif"), row(post)], private=not public, apart=True)


def best_line_screen(viewer: Viewer, film: Film) -> Screen:
    t, score = viewer.t, film.game.score
    if score is None:
        heading = t("No winning line was found for this deal. This one lasts longest.")
    elif score == BEST_SCORE:
        heading = t("**A perfect line:** score {score}, with the whole deck known.", score=score)
    else:
        heading = t("**Best found line:** score {score}, with the whole deck known.", score=score)
    return Screen([heading, _moves(t, film, "line.gif")], apart=True)
