"""Races and who has joined them. Their rounds and games are in `data.race_rounds`."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, and_, bindparam, delete, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Choice, Moment, metadata, partial_index
from data.outbox import Topic, Urgency
from data.timers import Key, Timer

RACE_MESSAGE = Topic("race", Urgency.TURN, timedelta(seconds=2), forgettable=True)
DEADLINE = Timer("race deadline")
"""Closes a round, starts a race at its set time, or lets a lobby lapse."""
TABLE_CHECK = Timer("race table check")
"""Takes those who have left the server out of the table that a repeating race's lobby shows."""
RACE_NOTE = Topic("race note", Urgency.TURN)
"""Tells a hidden racer, whom no public message names, that a round is open. By the racer's ID and the race's."""


class RaceStage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CALLED_OFF = "called_off"
    LAPSED = "lapsed"
    """Nobody started the race, or too few had joined at its set time."""
    MISSED = "missed"
    """The bot was down at the set time, and came back too late."""


class Repeat(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def period(self) -> timedelta:
        return timedelta(days=1 if self is Repeat.DAILY else 7)


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    id: int
    server_id: int | None
    channel_id: int
    parent_id: int | None
    """The parent channel, if the race is in a thread."""
    language: str
    maker_id: int | None
    """Who made the race, or who took over when they deleted their data. None for a repeating race."""
    rounds: int
    minutes: int
    stage: RaceStage = RaceStage.LOBBY
    round: int = 0
    """The number of the latest round that has opened, or 0 in the lobby."""
    part: int = 0
    """The number of the race's newest public message."""
    can_post: bool
    """Whether the bot had permission to post in the channel at the latest interaction."""
    made_at: datetime
    due_at: datetime | None
    """When the lobby starts or lapses, or the round's time is up. None once the race has ended."""
    starts_at: datetime | None = None
    """The set time of a race that starts by itself."""
    series_id: int | None = None
    """Each night of a repeating race is a race of its own. All have the first night's ID here."""
    repeat: Repeat | None = None
    zone: str = "UTC"
    first_at: datetime | None = None
    """The first night's start. Later nights start when the clocks of `zone` show the same time."""
    quiet: int = 0
    """How many nights in a row have had too few players."""

    @property
    def key(self) -> Key:
        return RACE_MESSAGE.of(self.id, self.part)

    @property
    def is_open(self) -> bool:
        return self.due_at is not None

    @property
    def fell_through(self) -> bool:
        """Whether it has ended without a result."""
        return not self.is_open and self.stage is not RaceStage.OVER


@dataclass(frozen=True, slots=True)
class Racer:
    race_id: int
    user_id: int
    name: str
    joined_in: int
    """The round during which the racer joined, or 0 for the lobby."""
    joined_at: datetime


races = Table(
    "races",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("parent_id", ID),
    Column("language", Text, nullable=False),
    Column("maker_id", ID),
    Column("rounds", Integer, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("stage", Choice(RaceStage), nullable=False),
    Column("round", Integer, nullable=False),
    Column("part", Integer, nullable=False),
    Column("can_post", Boolean, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("due_at", Moment),
    Column("starts_at", Moment),
    Column("series_id", ID),
    Column("repeat", Choice(Repeat)),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("first_at", Moment),
    Column("quiet", Integer, nullable=False, server_default="0"),
    Index("races_by_maker", "maker_id"),
    partial_index("races_by_series", "series_id", "starts_at", where="series_id IS NOT NULL"),
    partial_index("races_open_by_channel", "channel_id", where="due_at IS NOT NULL"),
    info={"players": {"maker_id": None}},
)

racers = Table(
    "racers",
    metadata,
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("joined_in", Integer, nullable=False),
    Column("joined_at", Moment, nullable=False),
    Index("racers_by_player", "user_id"),
)

_RACE, _USER = bindparam("race_id", type_=ID), bindparam("user_id", type_=ID)
_OPEN = select(races).where(races.c.due_at.is_not(None))
_GET = Statement(select(races).where(races.c.id == _RACE), into=Race)
_PUT = insertion(races, update=races.columns.keys()[1:])
_OPEN_IN = Statement(_OPEN.where(races.c.channel_id == bindparam("channel_id")), into=Race)
_OPEN_BY = Statement(_OPEN.where(races.c.maker_id == _USER), into=Race)
_WITH = select(races).join(racers, racers.c.race_id == races.c.id).where(racers.c.user_id == _USER)
_OPEN_WITH = Statement(_WITH.where(races.c.due_at.is_not(None)), into=Race)
_ALL_WITH = Statement(_WITH, into=Race)
_SERIES_WITH = _WITH.with_only_columns(races.c.series_id).correlate(None)
_NEXT_NIGHTS = Statement(
    select(races).where(races.c.series_id.in_(_SERIES_WITH), races.c.due_at.is_not(None)), into=Race
)

_IS_RACER = and_(racers.c.race_id == _RACE, racers.c.user_id == _USER)
_ADD_RACER = insertion(racers)
_HAS_RACER = Statement(select(racers.c.user_id).where(_IS_RACER))
_REMOVE_RACER = Statement(delete(racers).where(_IS_RACER))
_RACERS = Statement(
    select(racers).where(racers.c.race_id == _RACE).order_by(racers.c.joined_at, racers.c.user_id), into=Racer
)


async def get(session: Session, race_id: int) -> Race | None:
    return await session.first(_GET, race_id=race_id)


async def put(session: Session, race: Race) -> None:
    """Store a race. Hold the race's lock, because every column is overwritten."""
    await session.run(_PUT, **values_of(race))


async def open_in(session: Session, channel_id: int) -> list[Race]:
    """The open races of a channel, newest first."""
    found = await session.run(_OPEN_IN, channel_id=channel_id)
    return sorted(found, key=lambda race: race.made_at, reverse=True)


async def open_by(session: Session, maker_id: int) -> list[Race]:
    return list(await session.run(_OPEN_BY, user_id=maker_id))


async def open_with(session: Session, user_id: int) -> list[Race]:
    return list(await session.run(_OPEN_WITH, user_id=user_id))


async def all_with(session: Session, user_id: int) -> list[Race]:
    return list(await session.run(_ALL_WITH, user_id=user_id))


async def next_nights(session: Session, user_id: int) -> list[Race]:
    """The open night of each repeating race that a player has ever joined."""
    return list(await session.run(_NEXT_NIGHTS, user_id=user_id))


async def add_racer(session: Session, racer: Racer) -> None:
    await session.run(_ADD_RACER, **values_of(racer))


async def has_racer(session: Session, race_id: int, user_id: int) -> bool:
    return await session.first(_HAS_RACER, race_id=race_id, user_id=user_id) is not None


async def remove_racer(session: Session, race_id: int, user_id: int) -> None:
    await session.run(_REMOVE_RACER, race_id=race_id, user_id=user_id)


async def racers_of(session: Session, race_id: int) -> list[Racer]:
    """A race's racers, in the order in which they joined."""
    return list(await session.run(_RACERS, race_id=race_id))
