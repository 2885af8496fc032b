"""One of each of this feature's screens, for `foursquare doctor`."""

from contextlib import nullcontext
from dataclasses import replace

from bot.chat.rehearsal import Rehearsal, Samples


async def screens(run: Rehearsal) -> Samples:
    lobby = await run.command("race")
    yield "A race's lobby", lobby
    with run.as_a_rival():
        await run.press(lobby, "racejoin")
    await run.press(lobby, "racestart")
    assert lobby.tracked
    key = lobby.tracked.message.key
    yield "A race's round", replace(round_ := await run.public(key._replace(part=1)), pings=())
    for player in (nullcontext(), run.as_a_rival()):
        with player:
            await run.press(await run.press(await run.press(round_, "raceplay"), "resign"), "resign!")
    yield "A race's result", await run.public(key._replace(part=2))
