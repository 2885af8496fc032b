"""Makes a vote game's public message, closes its turns, and edits it when a voter is hidden or deletes their data."""

from collections.abc import Collection
from datetime import datetime

from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.screens.parts import Screen
from bot.core.services import Services
from bot.features.together.screens import channel_viewer, poll_screen, vote_ending_screen
from bot.features.together.service import Voting, remove_erased
from data import timers, votes
from data.backends.session import Session
from data.timers import Key
from data.votes import VOTE_MESSAGE

EDIT_OLD_MESSAGES = rewrites_of(VOTE_MESSAGE)


async def vote_message(services: Services, key: Key) -> Screen:
    poll = await services[Voting].poll(key.subject_id)
    viewer = channel_viewer(await server_words(services, poll.record.server_id, poll.record.language), poll.record)
    if poll.record.ended_at:
        return vote_ending_screen(viewer, await services[Voting].ending(poll.record))
    return poll_screen(viewer, poll)


async def close_turn(services: Services, key: Key) -> datetime | None:
    return await services[Voting].close_if_due(key.subject_id)


async def deals_in_play(session: Session, codes: Collection[str], _now: datetime) -> set[str]:
    return await votes.codes_in_play(session, codes)


async def edit_endings_of(session: Session, server_id: int | None, user_id: int) -> None:
    """Have the last screen of each game that a player voted in edited, in one server or anywhere."""
    for game_id in await votes.ended_with(session, user_id, server_id):
        timers.wake(session, EDIT_OLD_MESSAGES.timer.of(game_id))


async def leave_vote_games(session: Session, user_id: int, now: datetime) -> None:
    await edit_endings_of(session, None, user_id)
    await remove_erased(session, user_id, now)
