"""Results that an admin has struck from a server's rankings. A struck game has a strike there in place of its entry."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Integer, and_, bindparam, delete, or_, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.dailies import dailies
from data.games import GameRecord, games, get
from data.rankings import day_scores, entries, forms, participants, totals
from data.rankings.tables import entries as entered
from data.rankings.tables import strikes


@dataclass(frozen=True, slots=True)
class Listed:
    record: GameRecord
    par: int | None
    """The coach's score, or None unless the game is a daily."""


_e, _s, _g = entered.c, strikes.c, games.c
_GAME, _SERVER = bindparam("game_id", type_=BigInteger), bindparam("server_id", type_=BigInteger)
_TAKE_ENTRY = Statement(
    delete(entered)
    .where(_e.game_id == _GAME, _e.server_id == _SERVER, _e.ended_at.is_not(None))
    .returning(_e.user_id, _e.day, _e.score, _e.counts_on, _e.closes_at)
)
_STRUCK_DAY = bindparam("struck_day", type_=Integer)
_CUT_RUNS = Statement(
    update(entered)
    .where(_e.server_id == bindparam("server"), _e.user_id == bindparam("user"), _e.day > _STRUCK_DAY)
    .where(_e.run > _e.day - _STRUCK_DAY)
    .values(run=_e.day - _STRUCK_DAY)
)
_ADD = insertion(strikes)
_TAKE_STRIKE = Statement(delete(strikes).where(_s.game_id == _GAME, _s.server_id == _SERVER).returning(strikes))
_IS_STRUCK = Statement(select(_s.game_id).where(_s.game_id == _GAME, _s.server_id == _SERVER))
_STRUCK = Statement(
    select(games)
    .join(strikes, _s.game_id == _g.id)
    # With `+ 0`, SQLite goes through the server's few strikes and not through all the player's games.
    .where(_s.server_id == _SERVER, _g.user_id + 0 == bindparam("user_id", type_=BigInteger))
    .order_by(_g.ended_at.desc())
    .limit(bindparam("count")),
    into=GameRecord,
)
_LATEST = Statement(
    select(games, dailies.c.par)
    .outerjoin(entered, and_(_e.game_id == _g.id, _e.server_id == _SERVER))
    .outerjoin(strikes, and_(_s.game_id == _g.id, _s.server_id == _SERVER))
    .outerjoin(dailies, dailies.c.day == _g.day)
    .where(_g.user_id == bindparam("user_id"), _g.ended_at.is_not(None))
    .where(or_(_e.ended_at.is_not(None), _s.game_id.is_not(None)), or_(_g.day.is_not(None), bindparam("any_kind")))
    .order_by(_g.ended_at.desc())
    .limit(bindparam("count")),
    into=lambda par, **game: Listed(GameRecord(**game), par),
)


async def strike(session: Session, server_id: int, game_id: int) -> bool:
    """Take a result out of a server's rankings. False if it did not count there."""
    if entry := await session.first(_TAKE_ENTRY, game_id=game_id, server_id=server_id):
        await session.run(_ADD, game_id=game_id, server_id=server_id, **entry._asdict())
        await totals.rebuild(session, server_id, entry.user_id)
        await forms.rebuild(session, server_id, entry.user_id)
        if entry.day is not None:
            await day_scores.remove(session, [(server_id, entry.day, entry.score)])
            await session.run(_CUT_RUNS, server=server_id, user=entry.user_id, struck_day=entry.day)
            await participants.copy_average(session, server_id, entry.user_id)
    return entry is not None


async def put_back(session: Session, server_id: int, game_id: int) -> bool:
    """Count a struck result as it counted before. False if it was not struck."""
    was = await session.first(_TAKE_STRIKE, game_id=game_id, server_id=server_id)
    if was is None or (record := await get(session, game_id)) is None:
        return False
    await participants.copy_average(session, server_id, record.user_id)
    return await entries.enter(session, game_id, server_id, was.closes_at, was.counts_on)


async def is_struck(session: Session, server_id: int, game_id: int) -> bool:
    return await session.first(_IS_STRUCK, server_id=server_id, game_id=game_id) is not None


async def struck(session: Session, server_id: int, user_id: int, count: int) -> list[GameRecord]:
    """A player's games that are struck in a server, newest first."""
    return list(await session.run(_STRUCK, server_id=server_id, user_id=user_id, count=count))


async def latest(session: Session, server_id: int, user_id: int, count: int, *, any_kind: bool = False) -> list[Listed]:
    """A player's finished dailies, or games of any kind, that count or were struck in a server, newest first."""
    return list(await session.run(_LATEST, server_id=server_id, user_id=user_id, count=count, any_kind=any_kind))
