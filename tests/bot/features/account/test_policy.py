from pathlib import Path

from bot.core.erasure import Erasure, Retention
from bot.hosting.backups import Backups
from data.upkeep.rotation import Rotation
from tests.bot.reading import text


async def test_the_policy_follows_the_hosts_backups_and_links(world):
    plain = await world.one.slash("privacy policy")
    assert plain.ephemeral
    assert "Your Discord ID" in text(plain)
    assert "may keep their own copies" in text(plain)
    assert "my backups" not in text(plain)
    assert "](" not in text(plain)

    world.bot.backups = await Backups.open(world.services, 3, Rotation(Path(world.path), keep=3))
    world.bot.application.privacy_policy_url = "https://example.org/privacy"
    world.bot.application.terms_of_service_url = "https://example.org/terms"
    shown = text(await world.one.slash("privacy policy"))
    assert "ID also stay with my backups, for about 3 days" in shown
    assert shown.endswith("(<https://example.org/privacy>) · [Terms of service](<https://example.org/terms>)")


async def test_no_promise_is_made_where_the_record_of_deletions_may_be_wiped(world):
    world.services.provide(Erasure(world.services, retention=Retention(7, lasts=False)))
    deleted = await world.one.click(await world.one.slash("privacy delete"), "Delete")
    for shown in map(text, [deleted, await world.one.slash("privacy policy")]):
        assert "My record of deletions may also hold your ID for up to 7 days." in shown
        assert "my backups" not in shown
        assert "your data may come back" in shown
