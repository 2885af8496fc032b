"""Someone whom an admin hid, but who never played in that server, counts as not being in it.

A server now shows its members' average and streak from everywhere, so a hide must not make a stranger a member.
"""

from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    # A stranger who was shown again still has a row. So has someone who waits for their first race or duel.
    op.execute(
        """
        UPDATE members SET gone = TRUE
        WHERE NOT EXISTS (SELECT 1 FROM totals t WHERE t.user_id = members.user_id AND t.server_id = members.server_id)
        AND NOT EXISTS (SELECT 1 FROM games g WHERE g.user_id = members.user_id AND g.server_id = members.server_id)
        AND (hidden OR user_id NOT IN (
            SELECT user_id FROM racers WHERE user_id IS NOT NULL
            UNION SELECT challenger_id FROM duels WHERE challenger_id IS NOT NULL
        ))
        """
    )
