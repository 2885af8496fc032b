"""Which board a player has seen, what a Replace button starts, and the public messages that the bot keeps true.

`games.unseen` goes without a successor: it marked only the boards known to be lost, so no board counts as seen yet.
A duel's message moves to `messages`.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "sightings",
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("place_id", ID, primary_key=True),
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE")),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("sent_at", sa.BigInteger, nullable=False),
    )
    op.create_index("sightings_by_game", "sightings", ["game_id"])
    op.drop_column("games", "unseen")
    op.create_table(
        "replacements",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("game_id", ID, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
    )
    op.create_index("replacements_by_game", "replacements", ["game_id"])
    op.create_table(
        "messages",
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("subject_id", ID, primary_key=True),
        sa.Column("part", sa.Integer, primary_key=True),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("message_id", ID),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("urgency", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("not_before", sa.BigInteger, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("token", sa.Text),
        sa.Column("token_expires_at", sa.BigInteger),
    )
    due = sa.text("due_at IS NOT NULL")
    op.create_index("messages_due", "messages", ["urgency", "due_at"], sqlite_where=due, postgresql_where=due)
    op.execute(
        """
        INSERT INTO messages (topic, subject_id, part, channel_id, message_id, state, urgency, version, due_at,
            not_before, failures, guest)
        SELECT 'duel', id, 0, channel_id, message_id, CASE WHEN message_id IS NULL THEN 'awaited' ELSE 'posted' END,
            0, 0, CASE WHEN outdated THEN 0 END, 0, 0, FALSE
        FROM duels
        """
    )
    op.drop_index("duels_outdated")
    op.drop_column("duels", "outdated")
    op.drop_column("duels", "message_id")
