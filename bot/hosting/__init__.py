"""What the host runs: the process around the bot, and the commands that look after it."""


class HostError(Exception):
    """Something that only the host can mend. The message is one line that says how, and holds no secret."""
