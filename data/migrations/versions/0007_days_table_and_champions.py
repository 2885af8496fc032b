"""The day's table, the champions that it names, and their role."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for column in (
        sa.Column("least_day", sa.Integer, nullable=False, server_default="0"),
        sa.Column("shows_table", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("ping_role_id", ID),
        sa.Column("champion_role_id", ID),
        sa.Column("role_fault", sa.Text),
    ):
        op.add_column("servers", column)
    op.create_table(
        "day_tables",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("ping_role_id", ID),
        sa.Column("looks_back", sa.Boolean, nullable=False),
    )
    _timers()
    _champions()


def _timers() -> None:
    op.create_table(
        "post_timers",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("job", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("channel_id", ID),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("set_at", sa.BigInteger, nullable=False),
        sa.Column("running", sa.Boolean, nullable=False),
        sa.Column("again", sa.Boolean, nullable=False),
    )
    op.create_index("post_timers_by_due", "post_timers", ["due_at"])
    op.create_index("post_timers_by_set", "post_timers", ["set_at"])
    op.drop_index("servers_by_post", "servers")
    # Due at once, because each timer works out its own time. That also frees a post that a wrong clock put off.
    op.execute(
        "INSERT INTO post_timers (server_id, job, number, due_at, set_at, running, again) "
        "SELECT id, 'post', 0, 0, 0, false, false FROM servers WHERE post_due_at IS NOT NULL"
    )


def _champions() -> None:
    def title() -> list[sa.Column[Any]]:
        return [
            sa.Column("server_id", ID, primary_key=True),
            sa.Column("period", sa.Text, primary_key=True),
            sa.Column("number", sa.Integer, primary_key=True),
        ]

    op.create_table("titles", *title(), sa.Column("day", sa.Integer))
    op.create_index("titles_by_day", "titles", ["server_id", "day"])
    op.create_table(
        "champions",
        *title(),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
    )
    op.create_index("champions_by_player", "champions", ["user_id"])
    op.create_table(
        "role_holders",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("role_id", ID, primary_key=True),
        sa.Column("erased", sa.Boolean, nullable=False),
    )
    op.create_index("role_holders_by_player", "role_holders", ["user_id"])
