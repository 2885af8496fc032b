from dataclasses import replace

import pytest

from bot.core.refusals import Refusal
from bot.features.admin.service.admin import Admin
from tests.bot.playing import admin


async def settings(services):
    return (await services[Admin].panel(admin())).server


async def test_a_double_click_starts_one_season(services):
    for _ in range(2):
        await services[Admin].end_season(admin(), 1)
    assert (await settings(services)).season == 2


async def test_everyone_cannot_be_pinged_daily(services):
    with pytest.raises(Refusal, match="PING_EVERYONE"):
        await services[Admin].set_ping_role(admin(100), 100)
    assert (await settings(services)).ping_role_id is None


async def test_a_timed_table_speaks_its_admins_language_unless_the_server_has_its_own(services):
    await services[Admin].set_post_channel(replace(admin(), language="de"), 7)
    await services[Admin].observe(100, [7], None)
    assert (await settings(services)).locale == "de"
    await services[Admin].observe(100, [7], "fr")
    assert (await settings(services)).locale == "fr"
