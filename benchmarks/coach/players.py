"""What the coach's benchmarks share: players of every strength, their deals, and means with standard errors."""

import random
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence

from tqdm import tqdm

from coach.advice import safe_moves
from coach.positions import cell_of
from coach.search import Plan, choose
from coach.weights import shipped
from engine import Card, Cell, Game, deal

Player = Callable[[Game], Cell]


def deals(prefix: str, count: int, label: str) -> Iterator[tuple[Card, ...]]:
    """Training draws its cards from a random generator, so it has met none of these."""
    return (deal(f"{prefix} {number}") for number in tqdm(range(count), label, leave=False, disable=None))


def at_random(chance: random.Random) -> Player:
    return lambda game: chance.choice(game.safe_placements())


def most_face_up(chance: random.Random) -> Player:
    def face_up(game: Game, cell: Cell) -> int:
        board = game.board.after(game.preview(cell))
        return len(board) - len(board.down)

    return lambda game: max(game.safe_placements(), key=lambda cell: (face_up(game, cell), chance.random()))


def new_pile_first(chance: random.Random) -> Player:
    """Starts a pile whenever that is safe, and then keeps the fewest down."""

    def merit(game: Game, cell: Cell) -> tuple[bool, int, float]:
        return cell not in game.board, -len(game.board.after(game.preview(cell)).down), chance.random()

    return lambda game: max(game.safe_placements(), key=lambda cell: merit(game, cell))


def slipping(player: Player, other: Player, how_often: float, chance: random.Random) -> Player:
    """Plays a share of its moves as the other player would."""
    return lambda game: (other if chance.random() < how_often else player)(game)


def searching(plan: Plan) -> Player:
    """The coach's network, with a search other than the coach's."""

    def player(game: Game) -> Cell:
        moves = safe_moves(game)
        return cell_of(moves.square[choose(shipped().network, moves.after, plan)])

    return player


def of_mixed_strength(chance: random.Random) -> dict[str, Player]:
    """From a beginner to nearly the coach."""
    network, new_piles = searching(()), new_pile_first(chance)
    return {
        "Most piles face up": most_face_up(chance),
        "New piles first": new_piles,
        "The network, with one move in four by the last": slipping(network, new_piles, 0.25, chance),
        "The network alone": network,
    }


def play_out(game: Game, player: Player) -> Game:
    while game.outcome is None:
        game = game.place(player(game))
    return game


def mean_and_error(values: Sequence[float], digits: int = 2) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("nan")
    return f"{statistics.fmean(values):.{digits}f} ± {error:.{digits}f}"


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*names: str) -> None:
    print()
    print_row(names)
    print("|---" * len(names) + "|")
