"""Starting, playing and ending a game."""

from dataclasses import replace

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash, suggests
from bot.locales import later
from bot.screens.actions import Action
from bot.screens.board import board_screen
from bot.screens.ending import ending_screen
from bot.screens.help import help_screen
from bot.screens.parts import Screen
from bot.services.playing import read_cell
from bot.services.turn import Turn
from engine import Cell, normalise_code


def turn_screen(x: Exchange, turn: Turn, replace_id: str = "") -> Screen:
    x.board_due = turn.record.id
    if turn.record.result:
        return ending_screen(x.t, x.seat.name, turn)
    return board_screen(x.t, x.seat.name, turn, replace_id)


def beside(x: Exchange, screen: Screen) -> Screen:
    """Another game gets its own message in a channel, where the last one stays for others to see."""
    return replace(screen, apart=not (x.private and screen.private))


@slash(
    "play",
    later("Start a game of Foursquare, or go on with yours"),
    deal=later("Practise the deal with this code"),
    private=later("Show the board to you alone"),
)
async def play(x: Exchange, deal: str | None = None, private: bool | None = None) -> Screen:
    if deal is None:
        return turn_screen(x, await x.services.dealing.play(x.seat, private))
    turn = await x.services.dealing.practise(x.seat, deal, private)
    return turn_screen(x, turn, Action.DEAL.id(turn.record.id, normalise_code(deal)))


@on_click(Action.PLAY)
async def play_button(x: Exchange) -> Screen:
    return replace(turn_screen(x, await x.services.dealing.play(x.seat)), apart=True)


@on_click(Action.AGAIN)
async def again(x: Exchange, game_id: int) -> Screen:
    await x.services.playing.owned(x.seat, game_id)
    return beside(x, turn_screen(x, await x.services.dealing.play(x.seat, x.private, free_only=True)))


@on_click(Action.DEAL)
async def replace_practice(x: Exchange, replacing: int, code: str) -> Screen:
    await x.services.playing.owned(x.seat, replacing)
    turn = await x.services.dealing.practise(x.seat, code, x.private, replacing=replacing)
    return turn_screen(x, turn, Action.DEAL.id(turn.record.id, code))


@on_click(Action.RETRY)
async def retry(x: Exchange, game_id: int, moves: int, replacing: int) -> Screen:
    record = await x.services.playing.owned(x.seat, game_id)
    turn = await x.services.dealing.practise(x.seat, record.code, x.private, replacing=replacing)
    screen = turn_screen(x, turn, Action.RETRY.id(game_id, moves, turn.record.id))
    return screen if replacing else beside(x, screen)


@slash("place", later("Place the card in your hand"), cell=later("A column and a row, such as E4"))
async def place(x: Exchange, cell: str) -> Screen:
    chosen, playing = read_cell(cell), x.services.playing
    return turn_screen(x, await playing.place(x.seat, await playing.current(x.seat), chosen))


@suggests(place, "cell")
async def legal_cells(x: Exchange, typed: str) -> list[tuple[str, str]]:
    record = await x.services.playing.last_shown(x.seat)
    if record is None:
        return []
    game = record.replay()
    return [
        (x.t("{cell} ⚠️ loses the game", cell=cell) if cell in game.losing_placements else str(cell), str(cell))
        for cell in game.placements()
        if cell.completes(typed)
    ]


@on_click(Action.PLACE)
async def place_button(x: Exchange, game_id: int, revision: int, cell: Cell) -> Screen:
    turn = await x.services.playing.clicked(x.seat, game_id, revision, x.private)
    return turn_screen(x, await x.services.playing.place(x.seat, turn, cell))


@on_click(Action.PLACE_AND_LOSE)
async def place_and_lose(x: Exchange, game_id: int, revision: int, cell: Cell) -> Screen:
    turn = await x.services.playing.clicked(x.seat, game_id, revision, x.private)
    return turn_screen(x, await x.services.playing.place(x.seat, turn, cell, sure=True))


@on_click(Action.SHOW)
async def show(x: Exchange, game_id: int) -> Screen:
    return turn_screen(x, await x.services.playing.clicked(x.seat, game_id, None, x.private))


@slash("resign", later("Give up your game"))
async def resign(x: Exchange) -> Screen:
    return turn_screen(x, await x.services.playing.resign(x.seat, await x.services.playing.current(x.seat)))


@on_click(Action.RESIGN)
async def resign_button(x: Exchange, game_id: int, revision: int) -> Screen:
    turn = await x.services.playing.clicked(x.seat, game_id, revision, x.private)
    return turn_screen(x, await x.services.playing.resign(x.seat, turn))


@on_click(Action.RESIGN_SURE)
async def resign_sure(x: Exchange, game_id: int, revision: int) -> Screen:
    turn = await x.services.playing.clicked(x.seat, game_id, revision, x.private)
    return turn_screen(x, await x.services.playing.resign(x.seat, turn, sure=True))


@on_click(Action.HELP)
async def rules(x: Exchange) -> Screen:
    return help_screen(x.t)


slash("help", later("The rules, with an example"))(rules)
