"""One of each kind of screen, with its name: each feature's samples, and what every other command answers."""

from bot.chat.rehearsal import Samples
from bot.features import FEATURES
from bot.hosting.checks.dry_run import dry_run


async def sample_screens(channel_id: int, user_id: int) -> Samples:
    async with dry_run(channel_id, user_id) as run:
        for feature in FEATURES:
            if feature.sample_screens:
                async for sample in feature.sample_screens(run):
                    yield sample
        for name, command in run.commands.items():
            if name not in run.used and not any(option.required for option in command.parameters):
                yield f"/{name}", await run.command(name)
