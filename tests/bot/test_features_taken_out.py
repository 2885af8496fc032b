"""A bot without races, duels and votes, on a database that has their games."""

from functools import partial

from bot.features import FEATURES, duels, races, together
from bot.features.account.service.accounts import Accounts
from bot.hosting.client import FoursquareBot
from tests.bot.features.races.test_races import WON, at, dealt, later, resigned, started, won
from tests.bot.playing import exported
from tests.bot.reading import menus, text

THE_REST = [each for each in FEATURES if all(each is not out.FEATURE for out in (duels, races, together))]


async def test_their_games_can_be_opened_finished_and_deleted_and_the_features_put_back(world, deals, monkeypatch):
    one, two = world.one, world.two
    deals.append(WON["code"])
    race = await started(world, rounds=2)
    await won(world, one, await dealt(one, race))
    await resigned(two, await dealt(two, race))
    race = world.posts()[-1]
    boards = [await dealt(racer, race) for racer in (one, two)]
    duel = (await one.slash("duel")).response
    await two.click(duel, "Accept")
    vote = (await two.slash("together")).response

    with monkeypatch.context() as patch:
        patch.setattr("tests.bot.conftest.FoursquareBot", partial(FoursquareBot, features=THE_REST))
        await world.restart()
    for message, label in ((race, "Standings"), (duel, "Refresh"), (vote, "My view")):
        assert "I don’t know that button" in text(await one.click(message, label))
    end = await resigned(one, boards[0])
    assert "Deal code" not in text(end), "the other racer is still playing that deal"
    await later(world, days=2)
    history = await one.slash("history")
    ends = [await one.pick(history, "open", option["value"]) for option in menus(history)["open"]["options"]]
    assert sorted(text(end).split("### ")[1].split()[0] for end in ends) == ["Expired", "Resigned", "Won"]
    assert "race" not in text(await one.slash("stats"))
    assert len((await exported(world.services, at(world, two)))["race_games"]) == 2
    await world.services[Accounts].delete(at(world, two))
    assert not any(rows for rows in (await exported(world.services, at(world, two))).values() if isinstance(rows, list))

    await world.restart()
    await later(world)
    assert any("**One** wins the race" in text(post) for post in world.posts())
    assert "One player deleted their data" in text(await one.click(duel, "Refresh"))
