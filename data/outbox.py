"""Every message that the bot posts, edits or deletes by itself. Each row has a timer with the same key.

A transaction that changes what a public message shows calls `outdate`, which raises the message's version. Whoever
writes to the message reads the version first, and calls `record_write` with it afterwards. If the version has
moved meanwhile, the message stays outdated, so it ends on the truth in whichever order the writes landed.

A note is a message for one player. It is never edited, and its row goes once it has been sent.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import Boolean, Column, Integer, Table, Text, and_, bindparam, case, delete, select, update

from data import timers
from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import EPOCH, ID, Choice, Moment, metadata, partial_index
from data.timers import Key, Timer, unlocked

NO_CHANNEL = 0
"""The channel of a note that can only go by DM."""
TOKEN_LASTS = timedelta(minutes=14)
"""How long an interaction's token is used: Discord's 15 minutes, less the time that an edit may take."""


class Urgency(IntEnum):
    """How soon a request is needed. Under Discord's rate limit, the lowest value goes first."""

    TURN = 0
    POST = 1
    TABLE = 2
    REMINDER = 3
    REWRITE = 4


class State(StrEnum):
    AWAITED = "awaited"
    """The message is still to come, usually as the answer to an interaction. Only its channel is known."""
    UNSENT = "unsent"
    """The bot is to post the message, and tries until Discord has confirmed or refused it."""
    POSTED = "posted"
    PAST = "past"
    """The message is posted and needs an edit that is not urgent. If that fails, it is not posted again."""
    DELETED = "deleted"
    CHANNEL_GONE = "channel_gone"
    FORBIDDEN = "forbidden"
    """Discord refused the last write. A message that exists is tried again at its next change."""


@dataclass(frozen=True)
class Topic(Timer):
    """A kind of message."""

    urgency: Urgency
    """How urgent the topic's edits or notes are. A public message's first post is at least as urgent as `POST`."""
    gap: timedelta = timedelta()
    """The least time between two edits of one message."""
    forgettable: bool = False
    """Whether a message's row may go once the bot has no way to edit it. A tap on the message brings the row back."""


DISCARDED = Topic("discarded", Urgency.TABLE)
"""The topic of messages that the bot is to delete. Their keys hold the messages' IDs."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    topic: str
    subject_id: int
    part: int
    channel_id: int
    user_id: int | None = None
    """The player whom a note is for. None for a public message."""
    message_id: int | None = None
    state: State
    version: int
    written: int
    """The last version that is known to be in the channel."""
    not_before: datetime = EPOCH
    """The earliest time for the next edit, which is soon after the last write."""
    nonce: str
    """The nonce goes with every try to post the message, so that Discord drops a repeat."""
    sent_at: datetime | None = None
    """The time of the first try to post that may have arrived."""
    guest: bool = False
    """Whether the bot is in the channel only through someone's own install, and so cannot write there."""
    token: str | None = field(default=None, repr=False)
    """The token of the last interaction whose answer was this message. It edits the message without any permission."""
    token_expires_at: datetime | None = None

    @property
    def key(self) -> Key:
        return Key(self.topic, self.subject_id, self.part)

    @property
    def outdated(self) -> bool:
        return self.version != self.written


outbox = Table(
    "outbox",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("subject_id", ID, primary_key=True),
    Column("part", ID, primary_key=True),
    Column("channel_id", ID, nullable=False),
    Column("user_id", ID),
    Column("message_id", ID),
    Column("state", Choice(State), nullable=False),
    Column("version", Integer, nullable=False),
    Column("written", Integer, nullable=False),
    Column("not_before", Moment, nullable=False),
    Column("nonce", Text, nullable=False),
    Column("sent_at", Moment),
    Column("guest", Boolean, nullable=False),
    Column("token", Text),
    Column("token_expires_at", Moment),
    partial_index("outbox_by_player", "user_id", where="user_id IS NOT NULL"),
)

_m = outbox.c
_IS_KEY = and_(
    _m.topic == bindparam("of_topic"), _m.subject_id == bindparam("of_subject"), _m.part == bindparam("of_part")
)
# A key can be posted again after its row was removed, and a late write for the old one must leave the new alone.
_IS_SAME = and_(_IS_KEY, _m.nonce == bindparam("of_nonce"))
_AS_WRITTEN = _m.version == bindparam("was")
_WHEREABOUTS = ("channel_id", "message_id", "guest", "token", "token_expires_at")

_ADD = insertion(outbox, update=[])
_REPLACE = insertion(outbox, update=outbox.columns.keys()[3:])
_GET = Statement(select(outbox).where(_IS_KEY), into=Message)
_LOCK = Statement(update(outbox).where(_IS_KEY).values(version=_m.version).returning(outbox), into=Message)
_REMOVE = Statement(delete(outbox).where(_IS_KEY).returning(outbox), into=Message)
_FINISH = Statement(delete(outbox).where(_IS_SAME))
_OUTDATE = Statement(update(outbox).where(_IS_KEY).values(version=_m.version + 1).returning(_m.version - _m.written))
_RECORD_WRITE = Statement(
    update(outbox)
    .where(_IS_SAME)
    .values(
        written=case((_AS_WRITTEN, _m.version), else_=_m.written),
        # An old write may have overwritten a newer one. The newer one's writer must then not mark the message up to
        # date.
        version=case((_AS_WRITTEN, _m.version), else_=_m.version + 1),
        not_before=bindparam("not_before"),
    )
    .returning(_m.version - _m.written)
)
_RECORD_TRY = Statement(
    update(outbox)
    .where(_IS_SAME, _m.state == State.UNSENT)
    .values(sent_at=bindparam("sent_at"), channel_id=bindparam("channel_id"))
)
_CHANGE_STATE = Statement(
    update(outbox)
    .where(_IS_SAME, _m.message_id.is_not_distinct_from(bindparam("was_message")))
    .values(state=bindparam("state"), message_id=bindparam("message_id"))
)
_POST_ANEW = Statement(
    update(outbox)
    .where(_IS_SAME, _m.message_id == bindparam("was_message"))
    .values(state=State.UNSENT, message_id=None, sent_at=None, nonce=bindparam("nonce"), token=None)
)
_SET_PAST = Statement(update(outbox).where(_IS_KEY, _m.message_id.is_not(None)).values(state=State.PAST))
_DROP_NOTES = Statement(delete(outbox).where(_m.user_id.is_not(None)))
_DROP_POSTS = Statement(update(outbox).where(_m.state == State.UNSENT).values(state=State.AWAITED, written=_m.version))
_ADOPT = Statement(
    update(outbox).where(_IS_KEY).values({name: bindparam(name) for name in _WHEREABOUTS}).values(state=State.POSTED)
)

_TOKEN_SPENT = unlocked(outbox, _m.token_expires_at < bindparam("now"))
_DROP_TOKENS = Statement(update(outbox).where(_TOKEN_SPENT).values(token=None, token_expires_at=None))
_NOT_TO_COME = and_(_m.state != State.AWAITED, _m.state != State.UNSENT)
_OUT_OF_REACH = _NOT_TO_COME & (_m.message_id.is_(None) | (_m.guest & _m.token.is_(None)))
_FORGET = Statement(delete(outbox).where(unlocked(outbox, _m.topic == bindparam("of_topic"), _OUT_OF_REACH)))


def _at(key: Key) -> dict[str, object]:
    return {"of_topic": key.kind, "of_subject": key.subject_id, "of_part": key.part}


def _same(message: Message) -> dict[str, object]:
    return _at(message.key) | {"of_nonce": message.nonce}


def _new_row(key: Key, state: State, **values: Any) -> dict[str, Any]:
    """The row of a new message, which starts out as outdated unless it is awaited."""
    values |= {"topic": key.kind, "subject_id": key.subject_id, "part": key.part}
    version, nonce = int(state is not State.AWAITED), secrets.token_hex(12)
    return values_of(Message(**values, state=state, version=version, written=0, nonce=nonce))


async def expect(session: Session, key: Key, channel_id: int, *, guest: bool = False) -> None:
    """Add a row for a message that the answer to an interaction will post, so that it is kept up to date."""
    await session.run(_ADD, **_new_row(key, State.AWAITED, channel_id=channel_id, guest=guest))


async def post(session: Session, key: Key, channel_id: int) -> None:
    """Have the bot post a message and keep it up to date. Nothing happens if the key has a row already."""
    await session.run(_ADD, **_new_row(key, State.UNSENT, channel_id=channel_id))
    timers.wake(session, key, first=True)


async def notify(session: Session, key: Key, user_id: int, channel_id: int | None = None) -> None:
    """Have a note sent, in place of any that waits under its key. Where the channel refuses it, it goes by DM."""
    await session.run(_REPLACE, **_new_row(key, State.UNSENT, channel_id=channel_id or NO_CHANNEL, user_id=user_id))
    timers.wake(session, key, user_id)


async def outdate(session: Session, key: Key) -> None:
    """Have a public message edited. Nothing happens if the key has none."""
    # A message that was outdated already has its timer.
    if await session.value(_OUTDATE, **_at(key)) == 1:
        timers.wake(session, key)


async def outdate_past(session: Session, key: Key) -> None:
    """Have an old message edited, but never posted anew."""
    await session.run(_SET_PAST, **_at(key))
    await outdate(session, key)


async def post_anew(session: Session, message: Message) -> None:
    """Have an outdated message posted again, since the bot may never edit the one in the channel."""
    await session.run(_POST_ANEW, **_same(message), was_message=message.message_id, nonce=secrets.token_hex(12))
    timers.wake(session, message.key)


async def drop_unsent(session: Session) -> None:
    """Cancel all unsent messages. A public one keeps its row, so that a tap finds it if it did arrive."""
    await session.run(_DROP_NOTES)
    await session.run(_DROP_POSTS)


async def get(session: Session, key: Key) -> Message | None:
    return await session.first(_GET, **_at(key))


async def remove(session: Session, key: Key) -> None:
    """Forget a message, which stays in its channel as it is. The key can then be posted again."""
    await session.run(_REMOVE, **_at(key))


async def finish(session: Session, message: Message) -> None:
    """Remove a message's row, unless a newer message has taken its key."""
    await session.run(_FINISH, **_same(message))


async def record_write(session: Session, message: Message, not_before: datetime, *, final: bool = False) -> None:
    """Note that the message has been written at the version that was read, and when the next edit may follow.

    If that version was `final`, and is still the newest, the row is removed.
    """
    if await session.value(_RECORD_WRITE, **_same(message), was=message.version, not_before=not_before):
        timers.wake(session, message.key)
    elif final:
        await finish(session, message)


async def record_try(session: Session, message: Message, at: datetime | None) -> None:
    """Store when and where a try was made that may arrive. For a note, that may be a DM in place of its channel."""
    await session.run(_RECORD_TRY, **_same(message), sent_at=at, channel_id=message.channel_id)


async def change_state(session: Session, was: Message, state: State, message_id: int | None) -> None:
    """Store a message's new state and ID, unless its key has got another message since `was` was read."""
    await session.run(_CHANGE_STATE, **_same(was), was_message=was.message_id, state=state, message_id=message_id)


def _whereabouts(message: Message) -> dict[str, Any]:
    return {name: getattr(message, name) for name in _WHEREABOUTS}


async def _have_deleted(session: Session, message: Message | None) -> None:
    if message and message.message_id:
        key = DISCARDED.of(message.message_id)
        await session.run(_ADD, **_new_row(key, State.POSTED, **_whereabouts(message)))
        timers.wake(session, key)


async def discard(session: Session, key: Key) -> None:
    """Forget a message, and have it deleted from its channel."""
    await _have_deleted(session, await session.first(_REMOVE, **_at(key)))


async def adopt(
    session: Session, key: Key, channel_id: int, message_id: int, *, guest: bool, token: str | None, until: datetime
) -> None:
    """Make an interaction's answer the key's message. Its token lasts `until`. Of two messages, the newer stays."""
    if (had := await session.first(_LOCK, **_at(key))) is None:
        return
    kept = replace(had, channel_id=channel_id, message_id=message_id, guest=guest, token=token, token_expires_at=until)
    if had.message_id and had.message_id != message_id:
        older, kept = (had, kept) if had.message_id < message_id else (kept, had)
        await _have_deleted(session, older)
    await session.run(_ADOPT, **_at(key), **_whereabouts(kept))


async def lend_token(session: Session, key: Key, message_id: int, token: str, now: datetime, until: datetime) -> None:
    """Give the writer the token of a click on the key's message.

    A click on a newer message shows that an answer arrived whose confirmation was lost, so that message takes over.
    """
    if (had := await session.first(_LOCK, **_at(key))) is None or message_id < (had.message_id or 0):
        return
    await adopt(session, key, had.channel_id, message_id, guest=had.guest, token=token, until=until)
    # The writer may have found no way to edit the message, and has one now.
    if had.message_id != message_id or had.state is State.FORBIDDEN or (had.token_expires_at or now) <= now:
        await outdate(session, key)
        timers.wake(session, key)


async def tidy(session: Session, topics: Iterable[Topic], now: datetime) -> None:
    """Remove the tokens that are spent, and the rows of forgettable messages that are gone or out of reach."""
    await session.run(_DROP_TOKENS, now=now)
    for topic in topics:
        if topic.forgettable:
            await session.run(_FORGET, of_topic=topic.kind)
