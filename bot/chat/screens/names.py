"""Players' names in lists."""

from collections.abc import Sequence
from itertools import accumulate

from bot.chat.screens.plain import plain
from bot.locales import Words

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def member_name(user_id: int, name: str | None) -> str:
    """A name for a list. With no stored name it is a mention: the client fills it in, and it pings nobody."""
    return plain(name, 24) if name else f"<@{user_id}>"


def name_list(t: Words, names: Sequence[str], total: int, room: int = 330) -> str:
    """As many names as fit in `room` characters, but at least one, and a count of the rest."""
    ends = accumulate(len(name) + len(", ") for name in names)
    shown = [name for name, end in zip(names, ends, strict=True) if end <= room] or names[:1]
    rest = total - len(shown)
    # Translators: the names are of players or of servers, so add no word for people.
    return t("{names} and {count} more", names=", ".join(shown), count=t.number(rest)) if rest else t.join(shown)


def and_more(t: Words, count: int) -> str:
    return t("and {count} more", count=t.number(count))
