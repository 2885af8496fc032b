"""Starting, playing and ending a game."""

from bot.chat.context import Context
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Screen, apart
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.play.screens.ending import one_attempt
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing, read_cell
from bot.locales import translatable
from engine import Cell


@slash(
    "play",
    translatable("Start a free game on a new deal, or continue yours"),
    deal=translatable("Practise the deal with this code"),
    private=translatable("Show the board to you alone"),
)
async def play(ctx: Context, deal: str | None = None, private: bool | None = None) -> Screen:
    if deal is None:
        return await turn_screen(ctx, await ctx.services[Dealing].play(ctx.actor, private))
    return await turn_screen(ctx, await ctx.services[Dealing].practise(ctx.actor, deal, private))


async def free_game(ctx: Context) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services[Dealing].play(ctx.actor, free_only=True)))


async def again(ctx: Context, game_id: int) -> Screen:
    last = await ctx.services[Playing].owned(ctx.actor, game_id)
    if last.day is not None:
        # Only old messages offer this after a daily.
        return one_attempt(ctx.t)
    turn = await ctx.services[Dealing].play(ctx.actor, free_only=True, from_private=last.private)
    return apart(await turn_screen(ctx, turn))


async def replace_practice(ctx: Context, replacement_id: int) -> Screen:
    offer = await ctx.services[Dealing].replacement(replacement_id)
    await ctx.services[Playing].owned(ctx.actor, offer.game_id)
    turn = await ctx.services[Dealing].practise(
        ctx.actor, offer.code, offer.private, moves=offer.moves, replacing=offer.game_id
    )
    return await turn_screen(ctx, turn)


async def replace_with_code(ctx: Context, replacing: int, code: str) -> Screen:
    going = await ctx.services[Playing].owned(ctx.actor, replacing)
    turn = await ctx.services[Dealing].practise(ctx.actor, code, from_private=going.private, replacing=replacing)
    return await turn_screen(ctx, turn)


async def retry(ctx: Context, game_id: int, moves: int, replacing: int) -> Screen:
    record = await ctx.services[Playing].owned(ctx.actor, game_id)
    screen = await turn_screen(ctx, await ctx.services[Dealing].retry(ctx.actor, record, moves, replacing))
    return screen if replacing else apart(screen)


@slash("place", translatable("Place the card in your hand"), cell=translatable("A column and a row, such as E4"))
async def place(ctx: Context, cell: str) -> Screen:
    chosen, playing = read_cell(cell), ctx.services[Playing]
    return await turn_screen(ctx, await playing.place(ctx.actor, await playing.current(ctx.actor), chosen))


@suggests(place, "cell")
async def legal_cells(ctx: Context, typed: str) -> list[tuple[str, str]]:
    game = await ctx.services[Playing].open_to_typing(ctx.actor)
    if game is None:
        return []
    return [
        (ctx.t("{cell} ⚠️ loses the game", cell=cell) if cell in game.losing_placements else str(cell), str(cell))
        for cell in game.placements()
        if cell.completes(typed)
    ]


async def place_button(ctx: Context, game_id: int, revision: int, cell: Cell, *, previewed: bool, sure: bool) -> Screen:
    turn, preview = await clicked_turn(ctx, game_id, revision), ctx.actor.preferences.preview and not previewed
    return await turn_screen(ctx, await ctx.services[Playing].place(ctx.actor, turn, cell, sure=sure, preview=preview))


async def show(ctx: Context, game_id: int) -> Screen:
    return await turn_screen(ctx, await clicked_turn(ctx, game_id))


async def resign(ctx: Context, game_id: int, revision: int, *, sure: bool) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services[Playing].resign(ctx.actor, turn, sure=sure))
