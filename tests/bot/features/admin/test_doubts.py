"""What an admin sees of a doubted player, and striking a result."""

import pytest

from bot.core.refusals import Refusal
from bot.features.admin.service.doubts import Doubts
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from coach import Review
from data import dailies, reviews
from tests.bot.conftest import DAY
from tests.bot.features.champions.test_champions import FEBRUARY, holders, on_players_page
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin
from tests.bot.posting import post_here, store, wait
from tests.bot.reading import menus, text

LUCKY = '{"format":1,"start":20,"turns":[["E4","E4",20,20]],"end":24}'


async def test_the_figures_set_a_run_of_beaten_pars_and_lucky_draws_against_honest_play(world):
    for day in range(1, 11):
        await dailies.add(world.database.writes, dailies.Daily(day, f"day {day}", 20))
        await store(world, day, [(world.one, 24), (world.two, 21 if day < 3 else 15)])
    boss = world.join("Admin", admin=True)
    looking = admin(world.guild.id)
    for each in (await world.services[Doubts].look(looking, world.one.id)).counting[:8]:
        await reviews.add(world.database.writes, each.id, LUCKY)
    assert Review.from_json(LUCKY).luck == 4
    doubted, honest = [
        text(await boss.pick(await on_players_page(boss), "doubt", who.actor)) for who in (world.one, world.two)
    ]
    rare = "\n-# An honest player gets this or better less than once in 1,000 times."
    assert f"in 10 of 10 dailies{rare}\n**Luck of the draw:** +4.0 points a game, in 8 dailies{rare}" in doubted
    assert "prove nothing" in doubted
    assert "in 2 of 10 dailies\n-# An honest player gets this or better 95% of the time." in honest
    assert "Luck" not in honest
    assert await reviews.newest_waiting(world.database.reads)


async def test_the_title_the_role_and_the_table_follow_a_strike_and_its_undoing(world):
    boss = world.join("Admin", admin=True)
    for day in (FEBRUARY, DAY):
        await store(world, day, [(world.one, 20), (world.two, 3)])
    await on_players_page(boss, "Make the role")
    await post_here(world)
    shown = await boss.pick(await on_players_page(boss), "doubt", world.one.actor)
    today, february = (option["value"] for option in menus(shown)["strike"]["options"])
    for struck, name, champion in [(1, "Two", world.two), (0, "One", world.one)]:
        for game_id in (today, february):
            shown = await boss.actor.select(shown.response, [game_id], custom_id=f"1:strike:{struck}")
            shown = await boss.click(shown, "Strike it") if struck else shown
        assert ("Struck from the rankings:** 2" in text(shown)) == bool(struck)
        await wait(world, seconds=5)
        assert f"🥇 {name}" in text(world.posts()[0])
        assert f"Champion: **{name}**" in text(world.posts()[0])
        assert holders(world) == {champion.id}


async def test_a_strike_names_its_game_and_waits_for_an_answer(world):
    boss = world.join("Admin", admin=True)
    await store(world, DAY, [(world.one, 20)])

    async def asked():
        shown = await boss.pick(await on_players_page(boss), "doubt", world.one.actor)
        return await boss.pick(shown, "strike", menus(shown)["strike"]["options"][0]["value"])

    question = await asked()
    assert f"of <@{world.one.id}> from the rankings?**\nDaily #{DAY} · score 20" in text(question)
    assert "Struck" not in text(await boss.click(question, "Back"))
    assert f"rankings:** 1\n-# Daily #{DAY} · score 20" in text(await boss.click(await asked(), "Strike it"))


async def test_only_an_admin_of_the_server_in_which_it_counts_can_strike_a_result(services):
    await store(services, DAY, [(actor(1), 20)])
    [listed] = (await services[Doubts].look(admin(), 1)).counting
    for refused in (services[Doubts].look(actor(2), 1), services[Doubts].strike(actor(2), listed.id, True)):
        with pytest.raises(Refusal, match="NOT_ADMIN"):
            await refused
    await services[Doubts].strike(admin(200), listed.id, True)
    assert (await services[Doubts].look(admin(), 1)).counting == [listed]


async def test_a_struck_result_can_be_put_back_however_many_have_followed_it(services):
    first, *_ = await store_dailies(services.database, actor(1), 1, [5] * 30)
    await services[Doubts].strike(admin(), first, True)
    assert [record.id for record in (await services[Doubts].look(admin(), 1)).struck] == [first]


async def test_a_result_is_not_listed_while_someone_else_is_playing_its_deal(services, deals):
    deals += ["foursquare"] * 2
    await services[Playing].resign(actor(1), await services[Dealing].play(actor(1)), sure=True)
    assert len((await services[Doubts].look(admin(), 1)).counting) == 1
    await services[Dealing].play(actor(2))
    assert (await services[Doubts].look(admin(), 1)).counting == []
