"""Races and who has joined them. Their rounds and games are in `data.race_rounds`."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, and_, bindparam, delete, false, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Choice, Moment, metadata, partial_index
from data.outbox import Topic, Urgency
from data.timers import Key, Timer

RACE_MESSAGE = Topic("race", Urgency.TURN, timedelta(seconds=2), forgettable=True)
DEADLINE = Timer("race deadline")
"""Closes a round, posts a lobby, starts a race at its set time, or lets a lobby lapse."""
MEMBERSHIP_CHECK = Timer("race table check")
"""Takes those who have left the server out of a repeating race's lobby and its table."""
RACE_NOTE = Topic("race note", Urgency.TURN)
"""The DM that tells a racer what no ping can, as when they are hidden. Its key has the racer's ID and the race's."""
SEASON_NIGHTS = 8


class RaceStage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CALLED_OFF = "called_off"
    LAPSED = "lapsed"
    """Nobody started the race, too few had joined at its set time, or nobody played a night of a repeating race."""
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
    """The player who made the race, or who took over when the maker deleted their data. A repeating race has none."""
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
    night: int = 0
    """The night's number in its season, or 0 if it is in none. If a night is not held, the next gets its number."""
    stopped: bool = False
    """Whether an admin has stopped the repeats, so that no night follows this one."""
    post_at: datetime | None = None
    """When the bot next posts the lobby at the foot of its channel."""
    in_the_open: bool = False
    """Whether the server's ordinary members could read the channel when the race was made or last brought back."""

    @property
    def key(self) -> Key:
        return RACE_MESSAGE.of(self.id, self.part)

    @property
    def venue_id(self) -> int:
        return self.server_id or self.channel_id

    @property
    def is_open(self) -> bool:
        return self.due_at is not None

    @property
    def fell_through(self) -> bool:
        """Whether the race has ended without a result."""
        return not self.is_open and self.stage is not RaceStage.OVER

    @property
    def ended_season(self) -> bool:
        """Whether the race was its season's final, and was played to its end."""
        return self.night >= SEASON_NIGHTS and self.stage is RaceStage.OVER


@dataclass(frozen=True, slots=True)
class Racer:
    race_id: int
    user_id: int
    name: str
    joined_in: int
    """The round during which the racer joined, or 0 for the lobby."""
    joined_at: datetime
    misses_left: int = 0
    """How many more nights in a row a racer who joins every night must miss to be dropped. It is 0 for other racers."""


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
    Column("night", Integer, nullable=False, server_default="0"),
    Column("stopped", Boolean, nullable=False, server_default=false()),
    Column("post_at", Moment),
    Column("in_the_open", Boolean, nullable=False, server_default=false()),
    Index("races_by_maker", "maker_id"),
    partial_index("races_by_series", "series_id", "starts_at", where="series_id IS NOT NULL"),
    partial_index("races_open_by_channel", "channel_id", where="due_at IS NOT NULL"),
    partial_index("races_open_by_server", "server_id", "due_at", where="due_at IS NOT NULL"),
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
    Column("misses_left", Integer, nullable=False, server_default="0"),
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
_ALL_OPEN = Statement(_OPEN, into=Race)
_STARTING = Statement(
    _OPEN.where(races.c.server_id == bindparam("server_id"), races.c.due_at >= bindparam("since"))
    .where(races.c.stage == RaceStage.LOBBY, races.c.starts_at < bindparam("until"))
    .order_by(races.c.due_at),
    into=Race,
)
_SERIES_WITH = _WITH.with_only_columns(races.c.series_id).correlate(None)
_IS_FINAL = and_(races.c.night >= SEASON_NIGHTS, races.c.stage == RaceStage.OVER)
_TABLES_WITH = Statement(
    select(races).where(races.c.series_id.in_(_SERIES_WITH), races.c.due_at.is_not(None) | _IS_FINAL), into=Race
)
_LATEST_NIGHT = Statement(
    select(races)
    .where(races.c.series_id == bindparam("series_id"))
    .order_by(races.c.due_at.is_(None), races.c.made_at.desc(), races.c.starts_at.desc())
    .limit(1),
    into=Race,
)
_NIGHT_BEFORE = Statement(
    select(races)
    .where(races.c.series_id == bindparam("series_id"), races.c.starts_at < bindparam("starts_at"))
    .order_by(races.c.starts_at.desc())
    .limit(1),
    into=Race,
)

_IS_RACER = and_(racers.c.race_id == _RACE, racers.c.user_id == _USER)
_PUT_RACER = insertion(racers, update=["name", "misses_left"])
_RACER = Statement(select(racers).where(_IS_RACER), into=Racer)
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


async def open_for(session: Session, user_id: int) -> list[Race]:
    """The open races that a player is in or has made."""
    return list({*await session.run(_OPEN_WITH, user_id=user_id), *await open_by(session, user_id)})


async def all_with(session: Session, user_id: int) -> list[Race]:
    return list(await session.run(_ALL_WITH, user_id=user_id))


async def all_open(session: Session) -> list[Race]:
    return list(await session.run(_ALL_OPEN))


async def starting(session: Session, server_id: int, since: datetime, until: datetime) -> list[Race]:
    """A server's lobbies whose set time lies between two moments, the earliest first."""
    return list(await session.run(_STARTING, server_id=server_id, since=since, until=until))


async def tables_with(session: Session, user_id: int) -> list[Race]:
    """The nights whose messages may show a player in a table: each final and open night of a series they joined."""
    return list(await session.run(_TABLES_WITH, user_id=user_id))


async def latest_night(session: Session, series_id: int) -> Race:
    """A repeating race's open night, or its last one if none is open."""
    [night] = await session.run(_LATEST_NIGHT, series_id=series_id)
    return night


async def night_before(session: Session, race: Race) -> Race | None:
    return await session.first(_NIGHT_BEFORE, series_id=race.series_id, starts_at=race.starts_at)


async def add_racer(session: Session, entrant: Racer) -> None:
    """Store a racer. For one who is in the race already, only the name and `misses_left` change."""
    await session.run(_PUT_RACER, **values_of(entrant))


async def racer(session: Session, race_id: int, user_id: int) -> Racer | None:
    return await session.first(_RACER, race_id=race_id, user_id=user_id)


async def remove_racer(session: Session, race_id: int, user_id: int) -> None:
    await session.run(_REMOVE_RACER, race_id=race_id, user_id=user_id)


async def racers_of(session: Session, race_id: int) -> list[Racer]:
    """A race's racers, in the order in which they joined."""
    return list(await session.run(_RACERS, race_id=race_id))
