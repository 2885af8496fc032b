"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples
from bot.chat.screens.actions import Link


async def screens(run: Rehearsal) -> Samples:
    yield "A reminder's settings", await run.click(Link.REMIND.id())
