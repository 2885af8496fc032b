"""Reviews, so that none is computed twice; duels; and each player's settings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
        sa.Column("review", sa.Text, nullable=False),
    )
    op.create_table(
        "duels",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("server_id", ID),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("message_id", ID),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("challenger_id", ID),
        sa.Column("challenger_name", sa.Text),
        sa.Column("opponent_id", ID),
        sa.Column("opponent_name", sa.Text),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("outdated", sa.Boolean, nullable=False),
    )
    op.create_index("duels_by_challenger", "duels", ["challenger_id"])
    op.create_index("duels_by_opponent", "duels", ["opponent_id"])
    op.create_index("duels_by_stage", "duels", ["stage", "expires_at"])
    op.create_index("duels_outdated", "duels", ["outdated"])
    op.add_column("games", sa.Column("duel_id", ID))
    in_duel = sa.text("duel_id IS NOT NULL")
    op.create_index(
        "games_by_duel", "games", ["duel_id", "user_id"], unique=True, sqlite_where=in_duel, postgresql_where=in_duel
    )
    op.create_table(
        "players",
        sa.Column("user_id", ID, primary_key=True, autoincrement=False),
        sa.Column("theme", sa.Text, nullable=False),
        sa.Column("text_only", sa.Boolean, nullable=False),
        sa.Column("preview", sa.Boolean, nullable=False),
        sa.Column("memory_aid", sa.Boolean, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("language", sa.Text),
    )
