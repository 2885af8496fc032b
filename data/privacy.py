"""Everything that is stored about one player: to hand it over, and to remove it."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, ColumnElement, Table, bindparam, delete, or_, select, update

from data.backends.session import Session
from data.backends.statement import Statement
from data.duels import Stage
from data.tables.dailies import spent_attempts
from data.tables.duels import duels
from data.tables.games import games, seats
from data.tables.players import players
from data.tables.rankings import entries, members
from data.tables.reviews import reviews
from data.times import moment

_USER = bindparam("user_id", type_=BigInteger)
_OWN_GAMES = select(games.c.id).where(games.c.user_id == _USER)
_IN_DUEL = or_(duels.c.challenger_id == _USER, duels.c.opponent_id == _USER)

ABOUT_A_PLAYER: dict[Table, ColumnElement[bool]] = {
    players: players.c.user_id == _USER,
    members: members.c.user_id == _USER,
    games: games.c.user_id == _USER,
    entries: entries.c.game_id.in_(_OWN_GAMES),
    reviews: reviews.c.game_id.in_(_OWN_GAMES),
    seats: seats.c.user_id == _USER,
    duels: _IN_DUEL,
    spent_attempts: spent_attempts.c.user_id == _USER,
}

_SELECTS = {table: Statement(select(table).where(about)) for table, about in ABOUT_A_PLAYER.items()}
_ERASURES = [
    # Entries, reviews and seats go with their games.
    *(Statement(delete(table).where(ABOUT_A_PLAYER[table])) for table in (players, members, games)),
    # A duel is the other player's too, so it stays for as long as they have a game in it.
    Statement(
        delete(duels).where(
            _IN_DUEL,
            or_(duels.c.stage != Stage.ACCEPTED.value, duels.c.challenger_id.is_(None), duels.c.opponent_id.is_(None)),
        )
    ),
    Statement(update(duels).where(duels.c.challenger_id == _USER).values(challenger_id=None, challenger_name=None)),
    Statement(update(duels).where(duels.c.opponent_id == _USER).values(opponent_id=None, opponent_name=None)),
]


def _readable(table: Table, name: str, value: Any) -> Any:
    if value is None:
        return None
    if name.endswith("_at"):
        return moment(value).isoformat()
    if name == "id" or name.endswith("_id"):
        # Text, because JSON readers round numbers this large.
        return str(value)
    return bool(value) if isinstance(table.c[name].type, Boolean) else value


async def collect(session: Session, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row about a player, by table, with values that JSON can hold. Sealed deals are still in it."""
    return {
        table.name: [
            {name: _readable(table, name, value) for name, value in zip(table.columns.keys(), row, strict=True)}
            for row in await session.run(statement, user_id=user_id)
        ]
        for table, statement in _SELECTS.items()
    }


async def erase(session: Session, user_id: int) -> None:
    for statement in _ERASURES:
        await session.run(statement, user_id=user_id)
