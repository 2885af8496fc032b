"""Each player's form in free games is stored, so that its ranking no longer goes through everyone's games."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_FORMS = """
    INSERT INTO forms
    SELECT server_id,
        CASE WHEN lead(counts_on) OVER newest + 30 > counts_on THEN lead(counts_on) OVER newest + 30 ELSE counts_on END,
        user_id, counts_on + 29,
        sum(coalesce(sum(score), 0)) OVER newest, sum(count(score)) OVER newest, sum(count(*)) OVER newest
    FROM (
        SELECT server_id, user_id, counts_on, score,
            row_number() OVER (PARTITION BY server_id, user_id ORDER BY ended_at DESC) AS number
        FROM entries WHERE kind = 'free' AND ended_at IS NOT NULL) AS free
    WHERE number <= 10
    GROUP BY server_id, user_id, counts_on
    WINDOW newest AS (PARTITION BY server_id, user_id ORDER BY counts_on DESC)
"""


def upgrade() -> None:
    op.create_table(
        "forms",
        sa.Column("server_id", ID, primary_key=True),
        sa.Column("first_day", sa.Integer, primary_key=True),
        sa.Column("user_id", ID, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("last_day", "points", "wins", "games")),
        sqlite_with_rowid=False,
    )
    op.create_index("forms_by_player", "forms", ["user_id", "server_id"])
    op.execute(_FORMS)
