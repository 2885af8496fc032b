"""Players who do anything, in any order, for days: most faults lie where two features meet.

FOURSQUARE_TEST_WALKS sets how many seeds are run.
"""

import os
import random
import secrets

import pytest
from sqlalchemy import select

from bot.core.sealing import sealed_among
from bot.features.account.service.accounts import Accounts
from bot.features.play.service.playing import Playing
from data import privacy
from data.backends.statement import Statement
from data.games import GameRecord, games
from data.outbox import Message, State, outbox
from data.timers import timers
from data.upkeep.recount import miscounted
from tests.bot.conftest import DAY, Player, messages_in, stock_dailies
from tests.bot.playing import play
from tests.bot.posting import actor_of, wait
from tests.bot.reading import alt_texts, text, walk
from tests.bot.wired import WIRING

STEPS = 250
STEPS_A_CHECK = 5
COMMANDS = [
    *(("daily", {}), ("daily", {}), ("daily", {"date": "3 days ago"}), ("play", {}), ("play", {"deal": "supper"})),
    *(("duel", {}), ("together", {}), ("together", {"seconds": 10}), ("race", {}), ("race", {"rounds": 2})),
    *(("race", {"start": "in 2 hours"}), ("race", {"start": "20:00", "repeat": "daily"})),
    *(("leaderboard", {}), ("leaderboard", {"board": "streak"}), ("stats", {}), ("history", {}), ("server", {})),
    *(("settings", {}), ("help", {}), ("place", {"cell": "E4"}), ("privacy export", {}), ("privacy delete", {})),
]
TYPED = ["Tokyo", "Los Angeles", "9:30", "nonsense"]
PAUSES = [3, 3, 30, 30, 600, 600, 3600, 3600, 6 * 3600, 86_400]
NEVER_SAID = ["Something went wrong", "couldn’t show the board", "I don’t know that button"]


class Walk:
    def __init__(self, world, chance):
        self.world, self.chance = world, chance
        self.admin = world.join("Ada", admin=True)
        self.players = [self.admin, *map(world.join, ["Bob", "Cyd"])]
        self.other_channel = world.guild.create_text_channel("other")
        self.owners = {}
        """Who can see each private message, by its ID."""

    def messages(self):
        env = self.world.env
        return [each for channel_id in env.backend.messages for each in messages_in(env, channel_id)]

    async def rows(self, table, *conditions, into=None):
        return await self.world.database.reads.run(Statement(select(table).where(*conditions), into=into))

    async def command(self, player):
        name, options = self.chance.choice(COMMANDS)
        if name == "duel" and self.chance.random() < 0.5:
            options = {"opponent": self.chance.choice(self.players).actor}
        if name != "server" or player is self.admin:
            elsewhere = self.chance.random() < 0.1
            await (Player(player.actor, self.other_channel) if elsewhere else player).slash(name, **options)

    async def tap(self, player):
        """Any control of a message that the player can see, and most often of a recent one."""
        channels = self.world.channel.id, self.other_channel.id
        seen = [m for m in self.messages() if m.channel_id in channels and self.owners.get(m.id, player) is player]
        seen = [m for m in sorted(seen, key=lambda m: m.id) if any("custom_id" in part for part in walk(m.components))]
        if not seen:
            return
        message = self.chance.choice(seen[-self.chance.choice([1, 1, 3, 10, len(seen)]) :])
        controls = [part for part in walk(message.components) if "custom_id" in part and not part.get("disabled")]
        control = self.chance.choice([c for c in controls if len(c.get("label", "")) > 4] or controls)
        control = self.chance.choice([control, self.chance.choice(controls)])
        if control["type"] == 2:
            result = await player.actor.click(message, custom_id=control["custom_id"])
            if result.modal:
                await player.actor.submit_modal(result, {"text": self.chance.choice(TYPED)})
            return
        choices = {
            3: [option["value"] for option in control.get("options", ()) if "language" not in control["custom_id"]],
            5: [each.actor for each in self.players],
            8: [self.world.channel, self.other_channel],
        }.get(control["type"])
        if choices:
            await player.actor.select(message, [self.chance.choice(choices)], custom_id=control["custom_id"])

    async def play_out(self, player):
        """Finish the player's games as a fair player would, which leaves their boards outdated."""
        actor = actor_of(self.world, player)
        for record in await self.rows(games, games.c.user_id == player.id, games.c.result.is_(None), into=GameRecord):
            turn = await self.world.services[Playing].clicked(actor, record.id)
            while turn.record.result is None:
                boards = {cell: turn.game.place(cell).board for cell in turn.game.safe_placements()}
                best = max(boards, key=lambda cell: 3 * len(boards[cell]) - len(boards[cell].down))
                turn = await play(self.world.services, actor, turn, [best])
        await wait(self.world)

    async def pause(self, _player):
        await wait(self.world, seconds=self.chance.choice(PAUSES))

    async def step(self):
        player, before = self.chance.choice(self.players), {m.id: text(m) for m in self.messages()}
        [act] = self.chance.choices([self.command, self.tap, self.play_out, self.pause], [5, 14, 2, 2])
        self.world.clock.advance(seconds=1)
        await act(player)
        changed = [m for m in self.messages() if before.get(m.id) != text(m)]
        self.owners |= {m.id: player for m in changed if m.ephemeral and m.id not in self.owners}
        codes = [record.code for record in await self.rows(games, games.c.kind != "practice")]
        sealed = await sealed_among(self.world.services, self.world.database.reads, codes, self.world.clock())
        for message in changed:
            assert [each for each in (*NEVER_SAID, *sealed) if each in text(message)] == []

    async def come_to_rest(self):
        for _ in range(100):
            await wait(self.world, seconds=6)
            busy = await self.rows(timers, timers.c.kind.like("% rewrite") | (timers.c.failures > 0))
            if not busy and not await self.rows(outbox, outbox.c.version != outbox.c.written):
                return
        pytest.fail(f"Still at work: {busy}")

    async def check_kept_messages(self):
        """Each message that the bot keeps up to date says what the bot would write now."""
        await self.come_to_rest()
        shown = {m.id: m for m in self.messages()}
        for row in await self.rows(outbox, outbox.c.state == State.POSTED, into=Message):
            screen, said = (
                await WIRING.messages[row.topic][1](self.world.services, row.key),
                text(shown[row.message_id]),
            )
            # Only a message's first version pings, or says why it does not.
            if screen and "-# <@" not in said and "🔕" not in said:
                written = [part["content"] for part in walk(screen.components()) if part["type"] == 10]
                assert said == ("\n".join(written) or screen.text)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOURSQUARE_TEST_WALKS", 1))))
async def test_whatever_players_do_nothing_fails_and_every_message_ends_true(world, monkeypatch, seed):
    chance, ids = random.Random(seed), random.Random(-seed)
    for name, seeded in {"token_bytes": ids.randbytes, "randbelow": ids.randrange}.items():
        monkeypatch.setattr(secrets, name, seeded)
    await stock_dailies(world.database, range(DAY - 5, DAY + 30))
    wandering = Walk(world, chance)
    for _ in range(STEPS // STEPS_A_CHECK):
        for _ in range(STEPS_A_CHECK):
            await wandering.step()
        await wandering.check_kept_messages()
    assert await miscounted(world.path) == []

    leaver = wandering.players[1]
    await world.services[Accounts].delete(actor_of(world, leaver))
    await wandering.check_kept_messages()
    assert not await privacy.has_any(world.database.reads, leaver.id)
    own_posts = [m for m in wandering.messages() if not m.ephemeral and m._message.interaction_metadata is None]
    assert own_posts
    assert [text(m) for m in own_posts if leaver.actor.name in " ".join([text(m), *alt_texts(m)])] == []
