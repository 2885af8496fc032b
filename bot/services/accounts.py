"""What is a player's own: their settings, and the right to see and remove their data."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.services import calendar, lifecycle
from bot.services.actor import Actor, Clock
from data import Database, dailies, games, history, players, privacy
from data.players import Preferences


@dataclass(frozen=True)
class Accounts:
    database: Database
    clock: Clock

    async def preferences(self, user_id: int) -> Preferences:
        return await players.get(self.database.reads, user_id)

    async def prefer(self, actor: Actor, **values: Any) -> Preferences:
        async with self.database.transaction(actor.user_id) as session:
            preferences = replace(await players.get(session, actor.user_id), **values)
            await players.put(session, actor.user_id, preferences)
        return preferences

    async def export(self, actor: Actor) -> dict[str, Any]:
        """Every row about the player, by table. A sealed game has no code and no deck."""
        now = self.clock()
        tables = await privacy.collect(self.database.reports, actor.user_id)
        for game in tables["games"]:
            sealed = game["kind"] != "practice" and game["result"] is None
            if game["day"] is not None:
                sealed = now < calendar.unsealed_at(game["day"])
            elif game["duel_id"]:
                sealed = await games.is_in_ranked_play(self.database.reports, game["code"])
            if sealed:
                del game["code"], game["deck"]
            game["sealed"] = sealed
        return {"user_id": str(actor.user_id), "exported_at": now.isoformat(), **tables}

    async def delete(self, actor: Actor) -> datetime | None:
        """Remove a player. If an attempt at an open daily has to be remembered, says until when."""
        duel_ids = [r.duel_id for r in await history.unfinished(self.database.reads, actor.user_id) if r.duel_id]
        async with self.database.transaction(actor.user_id, *duel_ids) as session:
            kept_until = None
            for day in calendar.sealed_days(self.clock()):
                if await games.attempt(session, actor.user_id, day):
                    await dailies.spend_attempt(session, actor.user_id, day)
                if await dailies.attempt_is_spent(session, actor.user_id, day):
                    kept_until = calendar.unsealed_at(day)
            await privacy.erase(session, actor.user_id)
            for duel_id in duel_ids:
                await lifecycle.settle_duel(session, duel_id)
        return kept_until
