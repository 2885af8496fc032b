"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples


async def screens(run: Rehearsal) -> Samples:
    own = await run.command("stats")
    yield "/stats", own
    yield "A shared month", await run.press(own, "sharemonth")
