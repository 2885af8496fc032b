"""A reminder's time zone becomes its player's own, because that zone also sets their day in a DM."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("players", sa.Column("zone", sa.Text))
    op.execute(
        """
        INSERT INTO players (user_id, theme, text_only, preview, memory_aid, private)
        SELECT user_id, 'classic', FALSE, FALSE, FALSE, FALSE FROM reminders
        WHERE user_id NOT IN (SELECT user_id FROM players)
        """
    )
    op.execute("UPDATE players SET zone = (SELECT zone FROM reminders WHERE reminders.user_id = players.user_id)")
    op.drop_column("reminders", "zone")
