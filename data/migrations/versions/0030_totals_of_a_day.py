"""Totals for each day too, so that every period of the Best ranking reads one row a player."""

from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.execute(
        """
        INSERT INTO totals
        SELECT server_id, 'today', counts_on, user_id,
            count(day), count(daily_score), coalesce(sum(daily_score), 0), count(*), max(score)
        FROM (SELECT *, CASE WHEN day IS NOT NULL THEN score END AS daily_score
              FROM entries WHERE ended_at IS NOT NULL) AS finished
        GROUP BY server_id, counts_on, user_id
        """
    )
