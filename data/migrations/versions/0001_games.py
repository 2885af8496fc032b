"""Games, and which of them each player was last shown: all that a restart needs to lose nothing."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("place_id", ID, nullable=False),
        sa.Column("server_id", ID),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("deck", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("unseen", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("result", sa.Text),
        sa.Column("score", sa.Integer),
    )
    casual = sa.text("result IS NULL AND kind IN ('free', 'practice')")
    going = sa.text("result IS NULL")
    op.create_index(
        "games_casual",
        "games",
        ["user_id", "place_id", "kind"],
        unique=True,
        sqlite_where=casual,
        postgresql_where=casual,
    )
    op.create_index("games_going_by_code", "games", ["code"], sqlite_where=going, postgresql_where=going)
    op.create_index("games_by_player", "games", ["user_id", "ended_at", "kind", "score"])
    op.create_table(
        "seats",
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("place_id", ID, primary_key=True),
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        sa.Column("casual_id", ID),
    )
    op.create_index("seats_by_game", "seats", ["game_id"])
