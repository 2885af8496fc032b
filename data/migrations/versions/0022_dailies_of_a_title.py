"""A title keeps its number of dailies, so that Most improved can be told in points a day."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("champions", sa.Column("dailies", sa.Integer, nullable=False, server_default="1"))
    op.execute(
        """
        UPDATE champions SET dailies = coalesce((
            SELECT t.dailies FROM totals t
            WHERE t.server_id = champions.server_id AND t.period = champions.period AND t.number = champions.number
                AND t.user_id = champions.user_id AND t.dailies > 0), 1)
        """
    )
