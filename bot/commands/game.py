"""Starting, playing and ending a game."""

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash, suggests
from bot.commands.showing import apart, turn_screen
from bot.locales import later
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.services.playing import read_cell
from bot.services.turn import Turn
from engine import Cell, normalise_code


async def clicked_turn(x: Exchange, game_id: int, revision: int | None) -> Turn:
    return await x.services.playing.clicked(x.seat, game_id, revision, x.private)


@slash(
    "play",
    later("Start a game of Foursquare, or go on with yours"),
    deal=later("Practise the deal with this code"),
    private=later("Show the board to you alone"),
)
async def play(x: Exchange, deal: str | None = None, private: bool | None = None) -> Screen:
    if deal is None:
        return await turn_screen(x, await x.services.dealing.play(x.seat, private))
    turn = await x.services.dealing.practise(x.seat, deal, private)
    return await turn_screen(x, turn, Action.DEAL.id(turn.record.id, normalise_code(deal)))


@on_click(Action.PLAY)
async def play_button(x: Exchange) -> Screen:
    return apart(await turn_screen(x, await x.services.dealing.play(x.seat)))


@on_click(Action.AGAIN)
async def again(x: Exchange, game_id: int) -> Screen:
    await x.services.playing.owned(x.seat, game_id)
    return apart(await turn_screen(x, await x.services.dealing.play(x.seat, x.private or None, free_only=True)))


@on_click(Action.DEAL)
async def replace_practice(x: Exchange, replacing: int, code: str) -> Screen:
    await x.services.playing.owned(x.seat, replacing)
    turn = await x.services.dealing.practise(x.seat, code, x.private, replacing=replacing)
    return await turn_screen(x, turn, Action.DEAL.id(turn.record.id, code))


@on_click(Action.RETRY)
async def retry(x: Exchange, game_id: int, moves: int, replacing: int) -> Screen:
    record = await x.services.playing.owned(x.seat, game_id)
    turn = await x.services.dealing.retry(x.seat, record, moves, x.private, replacing)
    screen = await turn_screen(x, turn, Action.RETRY.id(game_id, moves, turn.record.id))
    return screen if replacing else apart(screen)


@slash("place", later("Place the card in your hand"), cell=later("A column and a row, such as E4"))
async def place(x: Exchange, cell: str) -> Screen:
    chosen, playing = read_cell(cell), x.services.playing
    return await turn_screen(x, await playing.place(x.seat, await playing.current(x.seat), chosen))


@suggests(place, "cell")
async def legal_cells(x: Exchange, typed: str) -> list[tuple[str, str]]:
    record = await x.services.playing.last_shown(x.seat)
    if record is None or record.result:
        return []
    game = record.replay()
    return [
        (x.t("{cell} ⚠️ loses the game", cell=cell) if cell in game.losing_placements else str(cell), str(cell))
        for cell in game.placements()
        if cell.completes(typed)
    ]


@on_click(Action.PLACE)
async def place_button(x: Exchange, game_id: int, revision: int, cell: Cell) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.playing.place(x.seat, turn, cell, preview=x.seat.preferences.preview))


@on_click(Action.PLACE_PREVIEWED)
async def place_previewed(x: Exchange, game_id: int, revision: int, cell: Cell) -> Screen:
    return await turn_screen(x, await x.services.playing.place(x.seat, await clicked_turn(x, game_id, revision), cell))


@on_click(Action.PLACE_AND_LOSE)
async def place_and_lose(x: Exchange, game_id: int, revision: int, cell: Cell) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.playing.place(x.seat, turn, cell, sure=True))


@on_click(Action.SHOW)
async def show(x: Exchange, game_id: int) -> Screen:
    return await turn_screen(x, await clicked_turn(x, game_id, None))


@slash("resign", later("Give up your game"))
async def resign(x: Exchange) -> Screen:
    return await turn_screen(x, await x.services.playing.resign(x.seat, await x.services.playing.current(x.seat)))


@on_click(Action.RESIGN)
async def resign_button(x: Exchange, game_id: int, revision: int) -> Screen:
    return await turn_screen(x, await x.services.playing.resign(x.seat, await clicked_turn(x, game_id, revision)))


@on_click(Action.RESIGN_SURE)
async def resign_sure(x: Exchange, game_id: int, revision: int) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.playing.resign(x.seat, turn, sure=True))
