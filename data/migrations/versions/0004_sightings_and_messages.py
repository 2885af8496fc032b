"""Which board a player has seen, and the public messages that the bot keeps true."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
