"""A whole game as a moving picture: a replay, or a deal's best line."""

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Part, Picture, PositionInWords, Screen, button, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.service.reviewing import Film, Finished
from bot.locales import Words


def moving_picture(t: Words, film: Film, name: str) -> Part:
    """A game's GIF with its moves as alt text, or only the moves for a player who reads text only."""
    placed = (position.last for position in film.game.positions())
    described = t("Moves: {moves}.", moves=", ".join(f"{move.card.rank_name} → {move.cell}" for move in placed if move))
    return Picture(name, film.gif, described) if film.gif else PositionInWords(described)


def replay_screen(t: Words, title: str, film: Film, own: Finished | None = None, *, public: bool = False) -> Screen:
    """A replay. Only the viewer's `own` game can be posted, and only once its deal is unsealed."""
    sealed = own is not None and own.sealed
    public = public and not sealed
    may_post = not public and not sealed
    post = button(t("Post in the channel"), Link.REPLAY.id(own.record.id, True)) if own and may_post else None
    remark = small(t("Only you can see this while others can still play the deal.")) if sealed else None
    return Screen(
        [lines(title, remark), moving_picture(t, film, "replay.gif"), row(post)], private=not public, apart=True
    )


def best_line_screen(viewer: Viewer, film: Film) -> Screen:
    t, score = viewer.t, film.game.score
    if score is None:
        heading = t("The coach found no way to win this deal. These moves last longest.")
    else:
        heading = t("**Best moves found**, seeing every card in advance: score {score}.", score=score)
    return Screen([heading, moving_picture(t, film, "line.gif")], apart=True)
