"""The public messages that the bot keeps true.

Whatever changes a message's subject calls `outdate` in the same transaction, which raises the message's version.
Whoever writes to the message reads the version first, and calls `settle` with it afterwards. If the version has moved
meanwhile, the message stays due, so it ends on the truth in whichever order the writes landed.
"""

import secrets
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Integer,
    Table,
    Text,
    and_,
    bindparam,
    case,
    delete,
    func,
    or_,
    select,
    update,
)

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import EPOCH, ID, Choice, Moment, metadata, partial_index

SOURCE = "messages"


class Urgency(IntEnum):
    """Under Discord's rate limit, the lowest goes first."""

    TURN = 0
    POST = 1
    TABLE = 2
    REMINDER = 3


class State(StrEnum):
    AWAITED = "awaited"
    """The answer to an interaction is to be the message."""
    UNSENT = "unsent"
    UNCONFIRMED = "unconfirmed"
    """It is on its way, or may have arrived. It is never sent again."""
    POSTED = "posted"
    DELETED = "deleted"
    CHANNEL_GONE = "channel_gone"
    FORBIDDEN = "forbidden"
    """Discord refused the last write. A message that exists is tried again at its next change."""


class Key(NamedTuple):
    topic: str
    subject_id: int
    part: int


@dataclass(frozen=True, slots=True)
class Topic:
    """A kind of public message."""

    name: str
    urgency: Urgency
    """Of its edits."""
    gap: timedelta = timedelta()
    """The least time between two edits of one message."""

    def of(self, subject_id: int, part: int = 0) -> Key:
        """`part` tells apart the messages of one subject, such as a server's days."""
        return Key(self.name, subject_id, part)


DISCARDED = Topic("discarded", Urgency.TURN)
"""Messages for the writer to delete, by their IDs."""


@dataclass(frozen=True, slots=True)
class Message:
    key: Key
    channel_id: int
    message_id: int | None
    state: State
    version: int
    due_at: datetime | None
    """None while it is true."""
    not_before: datetime
    """The earliest time for its next edit."""
    failures: int
    """Writes in a row that got no answer."""
    guest: bool
    """Whether the bot is in the channel only through someone's own install, and so cannot write there."""
    token: str | None = field(repr=False)
    """Of the last interaction whose answer was this message. It can edit the message without any permission."""
    token_expires_at: datetime | None


def _message(topic: str, subject_id: int, part: int, urgency: int, **rest: Any) -> Message:
    return Message(Key(topic, subject_id, part), **rest)


messages = Table(
    "messages",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("subject_id", ID, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("channel_id", ID, nullable=False),
    Column("message_id", ID),
    Column("state", Choice(State), nullable=False),
    Column("urgency", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("due_at", Moment),
    Column("not_before", Moment, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("token", Text),
    Column("token_expires_at", Moment),
    partial_index("messages_due", "urgency", "due_at", where="due_at IS NOT NULL"),
)

_m = messages.c
_IS_KEY = and_(
    _m.topic == bindparam("of_topic"), _m.subject_id == bindparam("of_subject"), _m.part == bindparam("of_part")
)
_UNTIL = bindparam("until", type_=Moment)
_AS_WRITTEN = _m.version == bindparam("written")

_ADD = insertion(messages, update=[], wakes=SOURCE)
_GET = Statement(select(messages).where(_IS_KEY), into=_message)
_LOCK = Statement(update(messages).where(_IS_KEY).values(version=_m.version).returning(messages), into=_message)
_REMOVE = Statement(delete(messages).where(_IS_KEY).returning(messages), into=_message)
_NEXT_DUE = Statement(
    select(messages).where(_m.urgency == bindparam("urgency"), _m.due_at.is_not(None)).order_by(_m.due_at).limit(1),
    into=_message,
)
_OUTDATE = Statement(update(messages).where(_IS_KEY).values(version=_m.version + 1, due_at=_m.not_before), wakes=SOURCE)
_CLAIM = Statement(
    update(messages)
    .where(_IS_KEY, _m.due_at == bindparam("was_due"))
    .values(due_at=_UNTIL, not_before=_UNTIL)
    .returning(messages),
    into=_message,
)
_SETTLE = Statement(
    update(messages)
    .where(_IS_KEY)
    .values(
        due_at=case((_AS_WRITTEN, None), else_=_UNTIL),
        # An outdated write may have landed on top of a true one, whose writer must not call the message true.
        version=case((_AS_WRITTEN, _m.version), else_=_m.version + 1),
        not_before=_UNTIL,
        urgency=bindparam("urgency"),
        failures=0,
    ),
    wakes=SOURCE,
)
_RETRY = Statement(
    update(messages)
    .where(_IS_KEY)
    .values(version=_m.version + 1, due_at=_UNTIL, not_before=_UNTIL, failures=_m.failures + 1),
    wakes=SOURCE,
)
_CHANGE_STATE = Statement(
    update(messages)
    .where(_IS_KEY, _m.state == bindparam("was"), _m.channel_id == bindparam("was_channel"))
    .where(_m.message_id.is_not_distinct_from(bindparam("was_message")))
    .values(state=bindparam("state"), message_id=bindparam("message_id"))
    .returning(_m.state)
)
_ADOPT = Statement(
    update(messages)
    .where(_IS_KEY)
    .values({name: bindparam(name) for name in ("channel_id", "message_id", "guest", "token", "token_expires_at")})
    .values(state=State.POSTED)
)
# Its writer may have found no way to edit it, and with a fresh token has one.
_WAS_OUT_OF_REACH = or_(
    _m.state == State.FORBIDDEN, func.coalesce(_m.token_expires_at, 0) <= bindparam("now", type_=Moment)
)
_LEND = Statement(
    update(messages)
    .where(_IS_KEY, _m.message_id == bindparam("clicked"))
    .values(token=bindparam("token"), token_expires_at=_UNTIL)
    .values(
        version=case((_WAS_OUT_OF_REACH, _m.version + 1), else_=_m.version),
        due_at=case((_WAS_OUT_OF_REACH, _m.not_before), else_=_m.due_at),
    )
    .returning(_m.state),
    wakes=SOURCE,
)


def _at(key: Key) -> dict[str, object]:
    return {"of_topic": key.topic, "of_subject": key.subject_id, "of_part": key.part}


async def _add(session: Session, key: Key, **values: object) -> None:
    blank = dict.fromkeys(messages.columns.keys()) | {"not_before": EPOCH, "failures": 0, "guest": False}
    # At random, so that a write to a removed message that is still under way cannot settle the key's next one.
    await session.run(_ADD, **blank | {"version": secrets.randbelow(2**30)} | key._asdict() | values)


async def expect(session: Session, key: Key, channel_id: int, *, guest: bool = False) -> None:
    """Keep a message true that the answer to an interaction will post."""
    await _add(session, key, channel_id=channel_id, state=State.AWAITED, urgency=Urgency.TURN.value, guest=guest)


async def post(session: Session, key: Key, channel_id: int, urgency: Urgency) -> None:
    """Have the bot post a message and keep it true, unless the key has had one."""
    await _add(session, key, channel_id=channel_id, state=State.UNSENT, urgency=urgency.value, due_at=EPOCH)


async def outdate(session: Session, key: Key) -> None:
    """Nothing happens if the key has no message."""
    await session.run(_OUTDATE, **_at(key))


async def get(session: Session, key: Key) -> Message | None:
    return await session.first(_GET, **_at(key))


async def remove(session: Session, key: Key) -> None:
    """Forget a message, which stays in its channel as it is. The key can then be posted again."""
    await session.run(_REMOVE, **_at(key))


async def next_due(session: Session, urgency: Urgency) -> Message | None:
    return await session.first(_NEXT_DUE, urgency=urgency.value)


async def claim(session: Session, due: Message, until: datetime) -> Message | None:
    """Become a message's one writer, unless another was first. After a crash it falls due again at `until`."""
    return await session.first(_CLAIM, **_at(due.key), was_due=due.due_at, until=until)


async def settle(session: Session, key: Key, version: int, urgency: Urgency, not_before: datetime) -> None:
    """Note that this version has been written, and when the next edit may follow."""
    await session.run(_SETTLE, **_at(key), written=version, urgency=urgency.value, until=not_before)


async def retry(session: Session, key: Key, at: datetime) -> None:
    """Note a write that got no answer."""
    await session.run(_RETRY, **_at(key), until=at)


async def change_state(session: Session, was: Message, state: State, message_id: int | None) -> bool:
    """False, with nothing changed, if someone else has changed the state or the message since `was` was read."""
    before = {"was": was.state, "was_channel": was.channel_id, "was_message": was.message_id}
    return bool(await session.run(_CHANGE_STATE, **_at(was.key), **before, state=state, message_id=message_id))


def _whereabouts(message: Message) -> dict[str, object]:
    where = {"channel_id": message.channel_id, "message_id": message.message_id, "guest": message.guest}
    return {**where, "token": message.token, "token_expires_at": message.token_expires_at}


async def _have_deleted(session: Session, message: Message | None) -> None:
    if message and message.message_id:
        due = {"state": State.POSTED, "urgency": DISCARDED.urgency.value, "due_at": EPOCH}
        await _add(session, DISCARDED.of(message.message_id), **_whereabouts(message), **due)


async def discard(session: Session, key: Key) -> None:
    """Like `remove`, and the message leaves its channel too."""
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

    A click on a newer message shows that an answer arrived whose confirmation was lost, so that one takes over.
    """
    if await session.run(_LEND, **_at(key), clicked=message_id, token=token, now=now, until=until):
        return
    if (had := await get(session, key)) and (had.message_id or 0) < message_id:
        await adopt(session, key, had.channel_id, message_id, guest=had.guest, token=token, until=until)
        await outdate(session, key)
