"""Games that a channel plays together, and their votes."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "vote_games",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("server_id", ID),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("starter_id", ID),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("text_only", sa.Boolean, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("closes_at", sa.BigInteger),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("coach_moves", sa.Text),
    )
    for name, column, where, unique in (
        ("vote_games_going", "channel_id", sa.text("ended_at IS NULL"), True),
        ("vote_games_going_by_code", "code", sa.text("ended_at IS NULL"), False),
        ("vote_games_closing", "closes_at", sa.text("closes_at IS NOT NULL"), False),
    ):
        op.create_index(name, "vote_games", [column], unique=unique, sqlite_where=where, postgresql_where=where)
    op.create_index("vote_games_by_starter", "vote_games", ["starter_id"])
    op.create_table(
        "votes",
        sa.Column("vote_game_id", ID, sa.ForeignKey("vote_games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("cell", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_index("votes_by_player", "votes", ["user_id"])
