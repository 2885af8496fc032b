"""What is stored about a player, and for how long: `docs/privacy.md` in short."""

from bot.chat.screens.parts import Screen, lines, small
from bot.locales import Words


def policy_screen(t: Words, backup_days: int, policy_url: str | None, terms_url: str | None) -> Screen:
    stored = t(
        "**What I store**\nYour Discord ID, name, settings, games and results, and when and where you played. "
        "I read no messages."
    )
    seen_by = t(
        "**Who sees it**\nMy host and Discord. A server sees your results there and can replay its best games. "
        "Its admins also see your time and accuracy."
    )
    kept = t("**For how long**\nUntil you use `/privacy delete`. `/privacy export` gives you a copy.")
    remains = t(
        "**After a deletion**\nPosted messages stay. Your ID stays while it blocks a second attempt, "
        "keeps you hidden, or marks a role to take back."
    )
    backups = t.plural(
        "My backups keep your data and ID for about {n} day.",
        "My backups keep your data and ID for about {n} days.",
        backup_days,
    )
    copies = lines(backups if backup_days else None, t("My host may keep copies of their own."))
    links = [
        f"[{name}](<{url}>)"
        for name, url in ((t("Privacy policy"), policy_url), (t("Terms of service"), terms_url))
        if url
    ]
    return Screen([stored, seen_by, kept, lines(remains, copies), small(" · ".join(links)) if links else None])
