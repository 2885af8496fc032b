"""What every command and every kind of button costs the real process, on a new database and on an old one.

With `--postgres`, both are on PostgreSQL too. A cell gives the main process's CPU, the longest step of its event loop
and the wait for the answer, in milliseconds. Where a step can be reached in several ways, it is the dearest of them.
"""

import asyncio
import json
import shutil
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from itertools import product
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from benchmarks import history
from benchmarks.rig import arguments, children, cpu_seconds, scratch
from benchmarks.speed.tour import Route, Visit, tour
from benchmarks.speed.watched_bot import shared_number
from bot.features import FEATURES
from render.emoji import FACES
from tests.loopback import BotProcess, Discord, Exchange, Place, Player, eventually, payloads
from tests.loopback.wire import answer

MOST_MILLISECONDS = 50
REPEATED_FROM = 20
"""A step that takes this many milliseconds may have paid for a first use, so its route is followed twice more."""
REGULARS = 450
SNOWFLAKE = payloads.snowflake
START, RESTART = "(first start)", "(start)"


class Cost(NamedTuple):
    cpu: float
    block: float
    wait: float
    sent: float


class CountingDiscord(Discord):
    received = 0

    async def _message_in(self, request: web.Request):
        self.received += len(await request.read())
        body, files = await super()._message_in(request)
        if body.get("type") == 9:
            self._exchanges[request.match_info["token"]].form = body["data"]
        return body, files

    async def _channel(self, request: web.Request) -> web.Response:
        """Each visit has a new channel, which the bot has not heard of."""
        latest = json.loads((await super()._channel(request)).body)
        return answer(latest | Place(int(latest["id"]), history.SERVER).channel())


async def is_quiet(pids: list[int], seconds: float) -> bool:
    """Whether some processes use next to no CPU for this long, and then wait neither for any nor for the disk."""
    try:
        before = sum(map(cpu_seconds, pids))
        await asyncio.sleep(seconds)
        threads = [stat.read_text() for pid in pids for stat in Path(f"/proc/{pid}/task").glob("*/stat")]
        busy = any(thread.rpartition(") ")[2][0] in "RD" for thread in threads)
        return not busy and sum(map(cpu_seconds, pids)) - before < seconds / 50
    except OSError:
        # A thread or a worker has just ended.
        return False


class Stopwatch:
    def __init__(self, discord: CountingDiscord, bot: BotProcess, longest: memoryview) -> None:
        self._discord, self._bot, self._longest = discord, bot, longest
        self._regulars = iter(range(2, REGULARS + 1))
        self.costs: dict[tuple[str, Route], list[Cost]] = defaultdict(list)

    async def start(self, name: str) -> None:
        begun = time.perf_counter()
        await self._bot.start()
        cost = Cost(1000 * cpu_seconds(self._bot.pid), 1000 * self._longest[0], 1000 * (time.perf_counter() - begun), 0)
        self.costs[name, ()].append(cost)
        pid = self._bot.pid
        while not await is_quiet([pid, *children(pid)], 2) or len(self._discord.emoji.stored) < len(FACES):
            assert self._bot.running, self._bot.log

    async def _cost(self, sending: Awaitable[Exchange]) -> tuple[Exchange, Cost]:
        pid, self._longest[0] = self._bot.pid, 0
        used, received = cpu_seconds(pid), self._discord.received
        exchange = await sending
        await eventually(lambda: exchange.callback_type)
        # Some taps, such as a vote, are only acknowledged.
        while exchange.deferred and not exchange.replies and not await is_quiet([pid, *children(pid)], 0.5):
            pass
        while not await is_quiet([pid], 0.005):
            assert self._bot.running, self._bot.log
        times = cpu_seconds(pid) - used, self._longest[0], exchange.replied_after or exchange.acknowledged_after
        return exchange, Cost(*(1000 * each for each in times), self._discord.received - received)

    async def _follow(self, route: Route) -> tuple[Visit, float]:
        """Follow a route as a player who has not been seen yet. Returns the visit and its last step's CPU."""
        place, last_step = self._discord.gateway.servers[0], defaultdict(list)

        async def timed(name: str, sending: Awaitable[Exchange]) -> Exchange:
            exchange, cost = await self._cost(sending)
            last_step[name].append(cost)
            return exchange

        player = Player(self._discord, place, admin=True, id=next(self._regulars))
        visit = Visit(self._discord, player, Player(self._discord, place, id=player.id + REGULARS, name="Bo"), timed)
        for step in route:
            last_step.clear()
            await visit.take(step)
        for name, costs in last_step.items():
            for cost in costs:
                last_move = route[-1].name == "finish" and cost is costs[-1]
                self.costs[f"{name} (last move)" if last_move else name, route].append(cost)
        return visit, max((costs[-1].cpu for costs in last_step.values()), default=0)

    async def visit(self, route: Route) -> Visit:
        visit, cpu = await self._follow(route)
        for _ in range(2 if cpu > REPEATED_FROM else 0):
            await self._follow(route)
        return visit

    def dearest(self) -> dict[str, Cost]:
        """Each step's medians on its dearest route, and the longest block that it ever made, first uses included."""
        medians, blocks = defaultdict(list), defaultdict(list)
        for (name, _), costs in self.costs.items():
            medians[name].append(Cost(*map(statistics.median, zip(*costs, strict=True))))
            blocks[name] += [cost.block for cost in costs]
        return {name: max(medians[name])._replace(block=max(blocks[name])) for name in medians}


async def measure(postgres: str | None, old: Path | None) -> dict[str, Cost]:
    async with scratch(postgres) as (folder, target), CountingDiscord() as discord:
        if old:
            await history.copy_to_postgres(old, target) if postgres else shutil.copy(old, target)
        ahead = history.NOW.timestamp() - time.time()
        # An interaction's ID says when it was sent.
        payloads.snowflake = lambda: SNOWFLAKE() + (int(1000 * ahead) << 22)
        discord.gateway.servers = [Place(history.SERVER + 1, history.SERVER)]
        (watch := folder / "longest step").write_bytes(bytes(8))
        command = sys.executable, "-m", "benchmarks.speed.watched_bot", str(watch), str(ahead)
        bot = BotProcess(discord, folder, command, FOURSQUARE_DATABASE=target, FOURSQUARE_BACKUPS="0")
        stopwatch = Stopwatch(discord, bot, shared_number(watch))
        try:
            await stopwatch.start(START)
            await bot.stop()
            await stopwatch.start(RESTART)
            await tour(stopwatch.visit)
        finally:
            await bot.kill()
            if "ERROR" in bot.log:
                print(bot.log[bot.log.index("ERROR") :][:5000], file=sys.stderr)
    return stopwatch.dearest()


def print_table(columns: dict[str, dict[str, Cost]]) -> list[str]:
    """Print the dearest steps first, and return the names of those that are too dear."""
    rows = defaultdict(list)
    for costs in columns.values():
        for name, cost in costs.items():
            rows[name].append(cost)
    print(f"| Step | Sent | {' | '.join(columns)} |\n|---|---|{'---|' * len(columns)}")
    for name in sorted(rows, key=lambda name: max(rows[name]), reverse=True):
        cells = ("{:.0f} / {:.0f} / {:.0f}".format(*costs[name]) if name in costs else "" for costs in columns.values())
        print(f"| {name} | {max(cost.sent for cost in rows[name]) / 1000:.1f} kB | {' | '.join(cells)} |")
    actions = [action.value for feature in FEATURES for action in feature.buttons]
    missed = [action for action in actions if action not in rows]
    print(f"\n{len(actions) - len(missed)} of {len(actions)} kinds of button. Not reached: {', '.join(missed)}.")
    return [
        name for name in rows.keys() - {START, RESTART} if max(max(cost[:2]) for cost in rows[name]) > MOST_MILLISECONDS
    ]


async def main() -> list[str]:
    parser = arguments(__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--history", type=Path, metavar="FILE", help="keep the old database here, or use it again")
    parser.add_argument("--only", metavar="COLUMNS", help="such as old, sqlite or postgresql-old")
    options = parser.parse_args()
    async with scratch(None) as (folder, _):
        old = options.history or folder / "old.db"
        backends = {"SQLite": None} | ({"PostgreSQL": options.postgres} if options.postgres else {})
        columns = {}
        for backend, age in product(backends, ("new", "old")):
            if (options.only or "").lower() in f"{backend}-{age}".lower():
                if age == "old" and not old.exists():
                    await history.fill(old, days=history.TODAY, players=options.players, regulars=REGULARS)
                columns[f"{backend}, {age}"] = await measure(backends[backend], old if age == "old" else None)
        return print_table(columns)


if __name__ == "__main__":
    if too_dear := asyncio.run(main()):
        sys.exit(f"Over {MOST_MILLISECONDS} ms of the main process: {'; '.join(too_dear)}")
