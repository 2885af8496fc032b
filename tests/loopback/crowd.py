"""Many players at whole games, one after another, who remember every move that they were shown."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tests.loopback.exchanges import Exchange, Message
from tests.loopback.payloads import Place
from tests.loopback.players import Player
from tests.loopback.server import Discord


def game_of(board: Message) -> int:
    """The game's ID, for looking into the database. A cell's custom ID is `1:place:<game>:<revision>:<cell>`."""
    return int(board.buttons[board.safe_cells[0]]["custom_id"].split(":")[2])


@dataclass
class Seat:
    player: Player
    board: Message | None = None
    cell: str | None = None
    """The cell that was clicked and has brought no board yet. It is clicked again until it does."""


class Crowd:
    def __init__(self, discord: Discord, size: int, places: Sequence[Place] | None = None) -> None:
        places = places or discord.gateway.servers
        self.seats = [Seat(Player(discord, places[n % len(places)], name=f"Player {n}")) for n in range(size)]
        self.shown: dict[int, list[str]] = defaultdict(list)
        """Each game's moves, as far as a reply has confirmed them."""
        self.refused = 0
        self.chance = random.Random(size)
        # Players take turns, which keeps each of a large crowd under the bot's limit for one player.
        self._idle: asyncio.Queue[Seat] = asyncio.Queue()
        for seat in self.seats:
            self._idle.put_nowait(seat)

    async def step(self, seat: Seat) -> Exchange:
        """Place a card, or start a game if there is none."""
        if seat.board is None:
            exchange = await seat.player.send_command("play")
        else:
            seat.cell = seat.cell or self.chance.choice(seat.board.safe_cells)
            exchange = await seat.player.send_click(seat.board, seat.cell)
        reply = await exchange
        if not reply.files:
            assert "nothing changed" in reply.text or "ignored the last one" in reply.text, reply.text
            self.refused += 1
            return exchange
        if seat.board and seat.cell:
            self.shown[game_of(seat.board)].append(seat.cell)
        seat.board = Message(reply.id, reply.channel_id, reply.body) if reply.safe_cells else None
        seat.cell = None
        return exchange

    async def _take_turn(self) -> Exchange:
        seat = await self._idle.get()
        try:
            return await self.step(seat)
        finally:
            self._idle.put_nowait(seat)

    async def flat_out(self, clicks: int, at_once: int = 32) -> list[Exchange]:
        """Keep `at_once` clicks under way."""
        left, done = iter(range(clicks)), []

        async def keep_clicking() -> None:
            for _ in left:
                done.append(await self._take_turn())

        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(keep_clicking())
        return done

    async def at_rate(self, per_second: float, seconds: float) -> list[Exchange]:
        """Click at random moments, whether or not earlier clicks have been answered."""
        due, turns = time.perf_counter(), []
        async with asyncio.TaskGroup() as group:
            for _ in range(round(per_second * seconds)):
                due += self.chance.expovariate(per_second)
                await asyncio.sleep(max(0, due - time.perf_counter()))
                turns.append(group.create_task(self._take_turn()))
        return [turn.result() for turn in turns]

    async def all_at_once(self, size: int | None = None) -> list[Exchange]:
        return await asyncio.gather(*map(self.step, self.seats[:size]))

    def check(self, stored: dict[int, list[str]]) -> int:
        """Assert that the stored moves are the shown ones. Returns how many were saved but not yet shown."""
        unanswered = {game_of(seat.board): seat.cell for seat in self.seats if seat.board and seat.cell}
        unseen = 0
        for game in stored.keys() | self.shown.keys() | {game_of(seat.board) for seat in self.seats if seat.board}:
            shown, moves = self.shown.get(game, []), stored.get(game)
            assert moves in (shown, [*shown, unanswered.get(game)]), f"game {game}: shown {shown}, stored {moves}"
            unseen += moves != shown
        return unseen
