"""What is stored about a player, and for how long: `docs/privacy.md` in short."""

from bot.chat.screens.parts import Screen, lines
from bot.locales import Words


def _backups(t: Words, days: int) -> str:
    if not days:
        return t("Deleted data stays in any backups that this bot's host makes, for as long as they keep those.")
    own = t.plural(
        "I make a backup each day and keep {n}, so deleted data is gone from it a day later.",
        "I make a backup each day and keep {n}, so deleted data is gone from them {n} days later.",
        days,
    )
    return " ".join([own, t("It lasts longer while backups have stopped, and in copies that the host makes.")])


def _link(url: str) -> str:
    return f"<{url}>"


def policy_screen(t: Words, backup_days: int, policy_url: str | None, terms_url: str | None) -> Screen:
    stored = lines(
        t("### What I store about you"),
        t("- Your Discord ID, and the name that you last played under in each server"),
        t("- Your games, duels, races, votes and puzzles: the moves, the results, when, and in which server or DM"),
        t("- The coach's reviews, where you shared a game, and your totals, streaks and titles for the rankings"),
        t("- Your settings and reminders, and whether I gave you a champion's role"),
    )
    # A part of its own, or the list's last item would swallow it.
    seen_by = lines(
        t("I read no messages. All of it stays with this bot's host, and goes to nobody but Discord."),
        t("A server's admins can see the score, time and accuracy of your ranked games there."),
        t("Its members can replay the best game of a daily or a race, with its player's name."),
    )
    kept = lines(
        t("### For how long"),
        t("Until you use `/privacy delete`. `/privacy export` gives you a copy."),
        t(
            "After a deletion I keep only that you have had your attempt at a deal that is still open, "
            "until it closes; that an admin has hidden you from a ranking; and that you have a champion's role, "
            "until I have taken it back. Messages in channels stay there."
        ),
        _backups(t, backup_days),
    )
    links = lines(
        policy_url and t("The host's privacy policy: {link}", link=_link(policy_url)),
        terms_url and t("The host's terms of service: {link}", link=_link(terms_url)),
    )
    return Screen([stored, seen_by, kept, links])
