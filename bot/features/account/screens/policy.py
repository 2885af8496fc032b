"""What is stored about a player, and for how long: `docs/privacy.md` in short."""

from bot.chat.screens.parts import Screen, lines, small
from bot.core.erasure import Retention
from bot.locales import Words


def _in_backups(t: Words, retention: Retention) -> str:
    if not retention.lasts:
        return t.plural(
            "My record of deletions may also hold your ID for up to {n} day.",
            "My record of deletions may also hold your ID for up to {n} days.",
            retention.days,
        )
    return t.plural(
        "Your data and ID also stay with my backups, for about {n} day.",
        "Your data and ID also stay with my backups, for about {n} days.",
        retention.days,
    )


def what_remains(t: Words, retention: Retention) -> str:
    kept = t(
        "Posted messages stay. I keep your Discord ID while a daily that you opened can still be played, an admin "
        "has you hidden, or you still hold a champion role."
    )
    copies = t("The person who runs me may keep their own copies. If they restore one, your data may come back.")
    return lines(kept, _in_backups(t, retention) if retention.days else None, copies)


def policy_screen(t: Words, retention: Retention, policy_url: str | None, terms_url: str | None) -> Screen:
    stored = t(
        "### What I store\nYour Discord ID, name, settings, games and results, and when and where you played. "
        "I read no messages."
    )
    seen_by = t(
        "### Who sees it\nThe person who runs me, and Discord. A server or a group where you play sees your daily "
        "results, average, streak and trophies, also from play elsewhere. Its members can watch its best games, "
        "and a server’s admins see how lucky your dailies were. `/privacy leave` takes you out of its rankings."
    )
    kept = t("### For how long\nUntil you use `/privacy delete`. `/privacy export` gives you a copy.")
    pages = {t("Privacy policy"): policy_url, t("Terms of service"): terms_url}
    links = " · ".join(f"[{name}](<{url}>)" for name, url in pages.items() if url)
    after = lines(t("### After a deletion"), what_remains(t, retention), links and small(links))
    return Screen([stored, seen_by, kept, after])
