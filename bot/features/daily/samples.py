"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples
from bot.core.offloaded import searches
from bot.core.venues import Venues
from data import dailies

_WINNABLE_DEAL, _PAR = "doctor", 20


async def screens(run: Rehearsal) -> Samples:
    services = run.services
    day = await services[Venues].today(run.actor)
    await dailies.add(services.database.writes, dailies.Daily(day, _WINNABLE_DEAL, _PAR))
    yield "A board", (board := await run.command("daily"))
    for cell in await services.workers.run(searches.best_line, _WINNABLE_DEAL, quick=True):
        board = await run.press(board, "place", f":{cell}")
    yield "A win", board
    yield "A shared result", await run.press(board, "share")
