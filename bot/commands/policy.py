"""`/privacy policy`."""

from typing import Protocol, cast

from bot.commands.privacy import privacy
from bot.interaction.context import Context
from bot.interaction.routing import slash
from bot.locales import translatable
from bot.scheduling.backups import Backups
from bot.scheduling.scheduler import Scheduler
from bot.screens.parts import Screen
from bot.screens.policy import policy_screen


class _Bot(Protocol):
    scheduler: Scheduler


@slash("policy", translatable("See what is stored about you, and for how long"), group=privacy)
async def policy(ctx: Context) -> Screen:
    client = ctx.interaction.client
    backups, application = cast(_Bot, client).scheduler.find(Backups), client.application
    return policy_screen(
        ctx.t,
        backups.rotation.keep if backups else 0,
        application.privacy_policy_url if application else None,
        application.terms_of_service_url if application else None,
    )
