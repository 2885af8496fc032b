"""What the host runs: the process around the bot, and the commands that look after it."""

import zoneinfo

# Read zones from the tzdata package alone. The system's data may be years old, and differ between processes.
zoneinfo.reset_tzpath([])


class HostError(Exception):
    """A fault that only the host can fix. The message is one line that says how, and holds no secret."""
