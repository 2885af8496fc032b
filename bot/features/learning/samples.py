"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples
from bot.chat.screens.actions import Link
from bot.features.learning.screens.actions import Action


async def screens(run: Rehearsal) -> Samples:
    yield "A lesson", await run.click(Link.STRATEGY.id())
    yield "The commands", await run.click(Action.COMMANDS.id())
