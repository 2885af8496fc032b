"""Which of a duel's games were opened, news for its players, challenges that were not accepted, and reminders."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for side in ("challenger", "opponent"):
        op.add_column("duels", sa.Column(f"{side}_opened", sa.Boolean, nullable=False, server_default=sa.false()))
    # Accepting showed the opponent their board. The challenger's counts as opened where anything shows that it was.
    op.execute(
        """
        UPDATE duels SET opponent_opened = TRUE, challenger_opened = EXISTS (
            SELECT 1 FROM games WHERE games.duel_id = duels.id AND games.user_id = duels.challenger_id AND (
                moves <> '' OR result IS NOT NULL OR EXISTS (SELECT 1 FROM seats WHERE seats.game_id = games.id)))
        WHERE stage = 'accepted'
        """
    )
    op.create_table(
        "duel_notices",
        sa.Column("duel_id", ID, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
    )
    op.create_index("duel_notices_by_player", "duel_notices", ["user_id"])
    op.create_index("duel_notices_due", "duel_notices", ["due_at"])
    op.create_table(
        "duel_pings",
        sa.Column("duel_id", ID, primary_key=True, autoincrement=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("challenger_id", ID),
        sa.Column("declined", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_index("duel_pings_by_player", "duel_pings", ["user_id"])
    op.create_index("duel_pings_by_challenger", "duel_pings", ["challenger_id"])
    op.create_index("duel_pings_expiring", "duel_pings", ["expires_at"])
    op.execute(
        """
        INSERT INTO duel_pings (duel_id, user_id, challenger_id, declined, expires_at)
        SELECT id, opponent_id, challenger_id, stage = 'declined', expires_at FROM duels
        WHERE stage IN ('open', 'declined') AND opponent_id IS NOT NULL
        """
    )
    op.create_table(
        "reminders",
        sa.Column("user_id", ID, primary_key=True, autoincrement=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("hour", sa.Integer),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("server_id", ID),
        sa.Column("channel_id", ID),
        sa.Column("direct_id", ID),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("sent_day", sa.Integer),
        sa.Column("ignored", sa.Integer, nullable=False),
        sa.Column("stopped", sa.Text),
    )
    due = sa.text("due_at IS NOT NULL")
    op.create_index("reminders_due", "reminders", ["due_at"], sqlite_where=due, postgresql_where=due)
