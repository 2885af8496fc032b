"""The bot makes its own champion role, a week has a second title, and a post's faults are read from the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for name in ("gives_role", "role_refused"):
        op.add_column("servers", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    # The role's job makes the new role, and takes the chosen one back from those in `role_holders`.
    op.execute(
        """INSERT INTO timers (kind, subject_id, part, due_at, set_at, woken, failures)
        SELECT 'champion role', id, 0, 0, 0, FALSE, 0 FROM servers WHERE champion_role_id IS NOT NULL
        ON CONFLICT DO NOTHING"""
    )
    op.execute("UPDATE servers SET gives_role = TRUE, champion_role_id = NULL WHERE champion_role_id IS NOT NULL")
    op.drop_column("servers", "post_fault")
    op.drop_column("servers", "role_fault")

    # SQLite cannot change a primary key.
    op.execute("CREATE TABLE champions_before AS SELECT * FROM champions")
    op.drop_table("champions")
    op.create_table(
        "champions",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("honour", sa.Text, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
    )
    op.create_index("champions_by_player", "champions", ["user_id"])
    op.execute(
        "INSERT INTO champions SELECT server_id, period, number, user_id, 'champion', points FROM champions_before"
    )
    op.drop_table("champions_before")
