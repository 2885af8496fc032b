"""A duel's public message, the news for its players, challenges that lapse, and players who leave."""

from datetime import datetime

from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.screens.parts import Screen
from bot.core.preferences import PlayerSettings
from bot.core.restores import LostTime
from bot.core.services import Services
from bot.features.duels.screens import duel_screen, notice_message
from bot.features.duels.service.duelling import Duelling
from bot.features.duels.service.match import count_finished, duel_id_of, follow_an_ending
from bot.locales import words
from data import duel_pings, duels, games, lost_time, outbox, timers
from data.backends.session import Session
from data.duels import DUEL_MESSAGE, DuelStage
from data.timers import Key

EDIT_OLD_MESSAGES = rewrites_of(DUEL_MESSAGE)


async def duel_message(services: Services, key: Key) -> Screen:
    match = await services[Duelling].match(key.subject_id)
    return duel_screen(await server_words(services, match.duel.server_id, match.duel.language), match)


async def notice(services: Services, key: Key) -> Screen | None:
    if (match := await services[Duelling].news_for(key.subject_id, key.part)) is None:
        return None
    own = await services[PlayerSettings].of(key.part)
    return notice_message(words(own.language, match.duel.language), match, key.part)


async def end_unanswered_challenge(services: Services, key: Key) -> datetime | None:
    duel = (await services[Duelling].match(key.subject_id)).duel
    return duel.expires_at if duel.stage is DuelStage.OPEN else None


async def forget_old_pings(services: Services, _key: Key) -> datetime | None:
    await duel_pings.expire(services.database.writes, services.clock())
    return await duel_pings.next_expiry(services.database.reads)


async def repair_after_restore(session: Session, lost: LostTime) -> None:
    """End without a winner each duel whose deal may have been seen, or whose time ran out, in the lost time."""
    for going in (record for record in await lost_time.unfinished_games(session) if record.duel_id):
        shown, duel_id = lost.may_have_shown(going.code), duel_id_of(going)
        if not (shown or (going.expires_at and going.expires_at <= lost.until)):
            continue
        # The restore itself turns a game whose deal was shown into practice.
        if not shown:
            await games.remove(session, going.id)
        await count_finished(session, await games.of_duel(session, duel_id))
        await outbox.outdate(session, DUEL_MESSAGE.of(duel_id))


async def leave_duels(session: Session, user_id: int, _now: datetime) -> None:
    going = {duel.id for duel in await duels.undecided(session, user_id)}
    for duel_id in await duels.accepted(session, user_id) - going:
        timers.wake(session, EDIT_OLD_MESSAGES.timer.of(duel_id))
    for duel_id in await duels.remove_unshared(session, user_id):
        # The duel's row is gone, so its message cannot be edited. One that has a name in it is deleted.
        await outbox.discard(session, DUEL_MESSAGE.of(duel_id))
    for duel_id in going:
        for record in await games.of_duel(session, duel_id):
            if record.user_id == user_id:
                await games.remove(session, record.id)
        await follow_an_ending(session, duel_id, user_id, by_dm=True)
