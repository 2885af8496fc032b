"""Each review's accuracy, and the games that wait for one."""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
