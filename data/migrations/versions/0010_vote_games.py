"""Games that a channel plays together."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
