"""What is stored about a player, and for how long: `docs/privacy.md` in short."""

from bot.chat.screens.parts import Screen, lines, small
from bot.locales import Words


def what_remains(t: Words, backup_days: int) -> str:
    kept = t(
        "Posted messages stay. I keep your ID while a daily that you opened can still be played, "
        "a server hides you, or I have a role to take back."
    )
    backups = t.plural(
        "Your data and ID also stay with my backups, for about {n} day.",
        "Your data and ID also stay with my backups, for about {n} days.",
        backup_days,
    )
    return lines(kept, backups if backup_days else None, t("My host may keep copies of their own."))


def policy_screen(t: Words, backup_days: int, policy_url: str | None, terms_url: str | None) -> Screen:
    stored = t(
        "### What I store\nYour Discord ID, name, settings, games and results, and when and where you played. "
        "I read no messages."
    )
    seen_by = t(
        "### Who sees it\nMy host and Discord. A server sees your results there, and can replay its best games. "
        "Its admins also see how lucky your dailies were."
    )
    kept = t("### For how long\nUntil you use `/privacy delete`. `/privacy export` gives you a copy.")
    pages = {t("Privacy policy"): policy_url, t("Terms of service"): terms_url}
    links = " · ".join(f"[{name}](<{url}>)" for name, url in pages.items() if url)
    after = lines(t("### After a deletion"), what_remains(t, backup_days), links and small(links))
    return Screen([stored, seen_by, kept, after])
