"""A duel with its two games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import auto

from bot.core.refusals import BaseReason, Refusal
from data import duels, games, outbox
from data.backends.session import Session
from data.duels import DUEL_MESSAGE, DUEL_NOTICE, Duel, DuelStage
from data.games import GameRecord, Result
from data.rankings import entries


class DuelReason(BaseReason):
    DECLINED = auto()
    RIVAL_GONE = auto()
    ELSEWHERE = auto()
    NO_OPPONENT = auto()
    DUEL_GONE = auto()
    NOT_YOUR_DUEL = auto()
    TOO_MANY_DUELS = auto()


@dataclass(frozen=True, slots=True)
class Match:
    """A duel with its games. A player has none if they never opened it in time, or a deletion or a restore took it."""

    duel: Duel
    challenger: GameRecord | None = None
    opponent: GameRecord | None = None

    @property
    def over(self) -> bool:
        played = filter(None, (self.challenger, self.opponent))
        return self.duel.stage is DuelStage.ACCEPTED and all(record.result for record in played)

    @property
    def winner_id(self) -> int | None:
        """The winner's ID, or None. The higher score wins, and a win with 0 beats a loss."""
        if not (self.over and self.challenger and self.opponent) or self.challenger.score == self.opponent.score:
            return None
        return max(self.challenger, self.opponent, key=lambda r: -1 if r.score is None else r.score).user_id

    def game_of(self, user_id: int) -> GameRecord | None:
        return next((r for r in (self.challenger, self.opponent) if r and r.user_id == user_id), None)


async def stored_duel(session: Session, duel_id: int) -> Duel:
    """The duel, with the channel that its message is in now. `/duel` can post an open challenge again elsewhere."""
    duel = await duels.get(session, duel_id)
    if duel is None:
        raise Refusal(DuelReason.DUEL_GONE)
    message = await outbox.get(session, DUEL_MESSAGE.of(duel_id))
    return replace(duel, channel_id=message.channel_id) if message else duel


async def stored_match(session: Session, duel_id: int) -> Match:
    duel = await stored_duel(session, duel_id)
    played = {record.user_id: record for record in await games.of_duel(session, duel_id)}
    return Match(duel, played.get(duel.challenger_id or 0), played.get(duel.opponent_id or 0))


def duel_id_of(record: GameRecord) -> int:
    assert record.duel_id is not None, "Only a duel's game has a duel."
    return record.duel_id


async def notify(session: Session, duel_id: int, user_id: int, *, by_dm: bool = False) -> None:
    """Ping a player beside the duel's message. The news also goes by DM where the bot cannot post there."""
    message = await outbox.get(session, DUEL_MESSAGE.of(duel_id))
    channel_id = message.channel_id if message and not (message.guest or by_dm) else None
    await outbox.notify(session, DUEL_NOTICE.of(duel_id, user_id), user_id, channel_id)


async def count_finished(session: Session, played: Sequence[GameRecord]) -> None:
    """Enter a duel's finished games in its server's rankings."""
    for record in sorted(played, key=lambda record: record.user_id):
        if record.result and record.server_id:
            await entries.enter(session, record.id, record.server_id)


async def follow_an_ending(session: Session, duel_id: int, last_id: int, *, by_dm: bool) -> None:
    """Bring a duel up to date after the game of the player `last_id` has ended or gone, and tell the other player.

    A duel's games count only once both have ended, or a ranking would give the first score away. The news goes `by_dm`
    if the last player has brought it about, and is not known to be allowed to write in the duel's channel.
    """
    await outbox.outdate(session, DUEL_MESSAGE.of(duel_id))
    played = await games.of_duel(session, duel_id)
    if all(record.result for record in played):
        await count_finished(session, played)
        for record in played:
            if record.user_id != last_id and record.result is not Result.EXPIRED:
                await notify(session, duel_id, record.user_id, by_dm=by_dm)
