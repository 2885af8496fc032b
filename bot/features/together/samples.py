"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples


async def screens(run: Rehearsal) -> Samples:
    yield "A vote", (vote := await run.command("together"))
    yield "A voter's copy", await run.press(vote, "votecopy")
