"""Races, their rounds, who is in them, and which game is whose round."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _partial_index(name: str, table: str, column: str, where: str) -> None:
    op.create_index(name, table, [column], sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.create_table(
        "races",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("server_id", ID),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("parent_id", ID),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("maker_id", ID),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("part", sa.Integer, nullable=False),
        sa.Column("can_post", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
    )
    op.create_index("races_by_maker", "races", ["maker_id"])
    _partial_index("races_open_by_channel", "races", "channel_id", "due_at IS NOT NULL")
    _partial_index("races_due", "races", "due_at", "due_at IS NOT NULL")
    op.create_table(
        "race_rounds",
        sa.Column("race_id", ID, sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("closed_at", sa.BigInteger),
        sa.Column("part", sa.Integer),
        sa.Column("spent", sa.Text, nullable=False),
    )
    _partial_index("race_rounds_open", "race_rounds", "code", "closed_at IS NULL")
    op.create_table(
        "racers",
        sa.Column("race_id", ID, sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined_in", sa.Integer, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
    )
    op.create_index("racers_by_player", "racers", ["user_id"])
    op.create_table(
        "race_games",
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
        sa.Column("race_id", ID, sa.ForeignKey("races.id", ondelete="CASCADE"), nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("user_id", ID, nullable=False),
    )
    op.create_index("race_games_one_each", "race_games", ["race_id", "round", "user_id"], unique=True)
