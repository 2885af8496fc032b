"""Daily posts through a failing Discord and ten kills.

A fifth of the bot's own requests fail in mixed ways, and for a minute all get a global 429. Between kills the results
change and a player deletes their data. No table may be lost or doubled, and each must end on the truth.
"""

import asyncio
import math
import random
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

from benchmarks.rig import arguments, scratch
from bot.core import calendar, lifecycle
from bot.core.actor import Actor
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import DAILY_PLAYED
from data import games
from data.games import Kind, Result
from data.opening import open_database
from data.rankings import entries, membership, participants
from tests.loopback import BotProcess, Discord
from tests.loopback.server import HANG_UP, NONCE_SECONDS, Fault
from tests.loopback.wire import answer

KILLS, LIMITED_SECONDS, FAILING = 10, 60, 0.2
STAYS, LEAVES, COMES_LATE = "Stays", "Leaves", "Late"
USERS = {STAYS: 1, LEAVES: 2, COMES_LATE: 3}
FAULTS = [
    *(Fault("", status) for status in (500, 503, 520, 429, HANG_UP)),
    *(Fault("", status, carried_out=True) for status in (502, 503, 520, HANG_UP)),
    Fault("", 403, code=40333),
    Fault("", 404),
]


class FailingDiscord(Discord):
    def __init__(self) -> None:
        super().__init__()
        self.chance, self.limited_until, self.requests = random.Random(1), 0.0, Counter[str]()
        self.first_posted: dict[int, float] = {}
        self.doubled_after: list[float] = []
        self.fail(r"(POST|PATCH) /channels/", times=math.inf)

    async def _suffer(self, _, request, handler):
        if (left := self.limited_until - time.monotonic()) > 0:
            self.requests["rate limited"] += 1
            return answer({"message": "Rate limited", "code": 0, "retry_after": left, "global": True}, 429)
        failing = self.chance.random() < FAILING
        self.requests["failed" if failing else "answered"] += 1
        return await (super()._suffer(self.chance.choice(FAULTS), request, handler) if failing else handler(request))

    async def _post(self, request):
        before = len(self.posts)
        response = await super()._post(request)
        for post in self.posts[before:]:
            if post.channel_id in self.first_posted:
                self.doubled_after.append(time.monotonic() - self.first_posted[post.channel_id])
            self.first_posted.setdefault(post.channel_id, time.monotonic())
        return response


async def enter(services: Services, name: str, server_ids: range) -> None:
    """Have a player's win of today's daily count in these servers."""
    now, actor = services.clock(), Actor(USERS[name], name, 1)
    day = calendar.today(now, "UTC")
    record = replace(lifecycle.ended(lifecycle.new_game(actor, Kind.DAILY, "posts", now), Result.WON, now, 9), day=day)
    async with services.database.transaction() as session:
        await games.add(session, record)
        for server_id in server_ids:
            await membership.name_member(session, server_id, actor.user_id, name)
            await entries.enter(session, record.id, server_id)
            await participants.join(session, server_id, actor.user_id, day, now)
        await services.announce(DAILY_PLAYED, session, server_ids, actor.user_id, day)


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    options = parser.parse_args()
    server_ids = range(1, options.servers + 1)
    async with scratch(options.postgres) as (folder, target), FailingDiscord() as discord:
        services = Services(await open_database(target), lambda: datetime.now(UTC), FEATURES)
        for name in (STAYS, LEAVES):
            await enter(services, name, server_ids)
        for server_id in server_ids:
            await services[Admin].set_post_channel(Actor(9, "", server_id, server_id, manages_server=True), server_id)

        def untrue() -> int:
            latest = {post.channel_id: discord.messages[post.id].text for post in discord.posts}
            true = [STAYS in text and COMES_LATE in text and LEAVES not in text for text in latest.values()]
            return len(server_ids) - sum(true)

        bot, started = BotProcess(discord, folder, FOURSQUARE_DATABASE=target), time.monotonic()
        try:
            for kill in range(KILLS):
                await bot.start()
                if kill == 2:
                    discord.limited_until = time.monotonic() + LIMITED_SECONDS
                    await asyncio.sleep(LIMITED_SECONDS)
                await asyncio.sleep(discord.chance.uniform(1, 4))
                await bot.kill()
                if kill == 5:
                    await enter(services, COMES_LATE, server_ids)
                elif kill == 7:
                    await services[Accounts].delete(Actor(USERS[LEAVES], LEAVES, 1))
            await services.database.close()
            await bot.start()
            while untrue() and time.monotonic() - started < 900:
                await asyncio.sleep(1)
        finally:
            await bot.kill()
    early = sum(seconds < NONCE_SECONDS for seconds in discord.doubled_after)
    lost = len(server_ids) - len(discord.first_posted)
    print(f"{len(server_ids):,} posts, {KILLS} kills, {time.monotonic() - started:.0f} s; {dict(discord.requests)}")
    print(f"Lost: {lost}. Untrue at the end: {untrue()}.")
    print(f"Doubled within the nonce's {NONCE_SECONDS} s: {early}; later: {len(discord.doubled_after) - early}.")
    assert not (lost or early or untrue())


if __name__ == "__main__":
    asyncio.run(main())
