"""The winners of races and seasons are stored, so that counting a player's wins does not go through every race."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "race_wins",
        sa.Column("race_id", ID, sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        sa.Column("of_season", sa.Boolean, primary_key=True),
    )
    op.create_index("race_wins_by_player", "race_wins", ["user_id", "of_season"])
    # The bot finds the winners of earlier races after its start.
    op.execute(
        "INSERT INTO timers (kind, subject_id, part, due_at, set_at, woken, failures) "
        "SELECT 'race winners', id, 0, 0, 0, FALSE, 0 FROM races WHERE stage = 'over'"
    )
