from pathlib import Path

from bot.hosting.backups import Backups
from data.upkeep.rotation import Rotation
from tests.bot.reading import text


async def test_the_policy_follows_the_hosts_backups_and_links(world):
    plain = await world.one.slash("privacy policy")
    assert plain.ephemeral
    assert "Your Discord ID" in text(plain)
    assert "any backups that this bot's host makes" in text(plain)
    assert "The host's" not in text(plain)

    world.bot.backups = Backups(Rotation(Path(world.path), keep=3))
    world.bot.application.privacy_policy_url = "https://example.org/privacy"
    world.bot.application.terms_of_service_url = "https://example.org/terms"
    shown = text(await world.one.slash("privacy policy"))
    assert "gone from them 3 days later" in shown
    assert shown.endswith(
        "policy: <https://example.org/privacy>\nThe host's terms of service: <https://example.org/terms>"
    )
