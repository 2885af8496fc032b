"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.service.admin import WELCOME_MESSAGE


async def screens(run: Rehearsal) -> Samples:
    yield "The welcome", await run.public(WELCOME_MESSAGE.of(run.server_id))
    run.used.add("server")
    yield "/server, table", await run.click(Action.POST_HERE.id())
    for page in (Tab.PLAYERS, Tab.GENERAL):
        yield f"/server, {page.name.lower()}", await run.click(Action.SERVER_PAGE.id(page))
    yield "/server, a change of zone", await run.click(Action.ZONE.id("Asia/Tokyo"))
