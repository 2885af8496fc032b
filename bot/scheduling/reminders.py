"""Sends reminders of the daily."""

import asyncio

from bot.locales import words
from bot.scheduling.notes import Notes
from bot.scheduling.sending import Fate
from bot.scheduling.source import Queue
from bot.screens.reminders import reminder_message
from bot.services.due import Due
from bot.services.reminders import Claim
from data import reminders
from data.messages import Urgency
from data.reminders import Reminder

# A reminder is claimed before it is sent, so this is also the most that a crash can lose.
_AT_ONCE = 4


class DailyReminders(Queue[Reminder]):
    name = reminders.SOURCE

    async def first(self) -> Due[Reminder] | None:
        return await self.services.reminders.next_due()

    async def handle(self, reminder: Reminder) -> None:
        service = self.services.reminders
        if await service.will_send(reminder):
            if len(self.tasks) >= _AT_ONCE:
                await asyncio.wait(self.tasks, return_when=asyncio.FIRST_COMPLETED)
            # The claim comes after the wait, in which the player may have played or tapped Stop.
            await self.pace.turn(Urgency.REMINDER)
        if not self.stopping and (claim := await service.claim(reminder)):
            self.spawn(self._send(claim))

    async def _send(self, claim: Claim) -> None:
        service, reminder = self.services.reminders, claim.after
        fate, direct_id = await Notes(self.client, self.pace, Urgency.REMINDER).to_player(
            reminder.user_id, reminder_message(words(claim.language), claim), f"daily {claim.day}", reminder.direct_id
        )
        if fate is Fate.ARRIVED:
            await service.delivered(claim, direct_id)
        elif fate is Fate.REFUSED:
            await service.refused(claim)
        elif fate is Fate.UNSENT:
            await service.try_again(claim)
