from pathlib import Path

from bot.hosting.backups import Backups
from data.upkeep.rotation import Rotation
from tests.bot.reading import text


async def test_the_policy_follows_the_hosts_backups_and_links(world):
    plain = await world.one.slash("privacy policy")
    assert plain.ephemeral
    assert "Your Discord ID" in text(plain)
    assert "My host may keep copies" in text(plain)
    assert "my backups" not in text(plain)
    assert "](" not in text(plain)

    world.bot.backups = await Backups.open(world.services, 3, Rotation(Path(world.path), keep=3))
    world.bot.application.privacy_policy_url = "https://example.org/privacy"
    world.bot.application.terms_of_service_url = "https://example.org/terms"
    shown = text(await world.one.slash("privacy policy"))
    assert "ID also stay with my backups, for about 3 days" in shown
    assert shown.endswith("(<https://example.org/privacy>) · [Terms of service](<https://example.org/terms>)")
