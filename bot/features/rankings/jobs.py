"""Takes players who have left a server off its rankings."""

from bot.chat.roster import Roster
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.features.rankings.service.roll_call import MEMBER_CHECK
from data.rankings import presence
from data.timers import Key


@on_timer(MEMBER_CHECK, at_once=2)
async def check_member(services: Services, key: Key) -> None:
    if not await Roster(services, key.subject_id).has(key.part):
        await presence.set_gone(services.database.writes, key.subject_id, key.part)
