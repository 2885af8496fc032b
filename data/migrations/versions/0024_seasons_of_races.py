"""A repeating race runs in seasons. The ten nights that its table showed become the first, so no points are lost."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("races", sa.Column("night", sa.Integer, nullable=False, server_default="0"))
    # A night that is over keeps 0, so that none is taken for a final afterwards.
    op.execute(
        """
        UPDATE races SET night = (
            SELECT 1 + CASE WHEN count(*) > 10 THEN 10 ELSE count(*) END FROM races AS earlier
            WHERE earlier.series_id = races.series_id AND earlier.stage = 'over'
                AND earlier.starts_at < races.starts_at)
        WHERE series_id IS NOT NULL AND stage != 'over'
        """
    )
