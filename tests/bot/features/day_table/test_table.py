"""What the day's table shows, and how it is kept up to date."""

import io
from dataclasses import replace
from itertools import repeat

import pytest
from PIL import Image

from bot.core.preferences import PlayerSettings
from bot.features.account.service.accounts import Accounts
from bot.features.daily.service import Dailies
from bot.features.day_table.screens import table_screen
from bot.features.day_table.service import tables
from bot.features.day_table.service.posts import Posts
from bot.locales import words
from data import outbox, servers
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from tests.bot.conftest import DAY, Player, daily_game, messages_in, stock_dailies
from tests.bot.playing import win_daily
from tests.bot.posting import actor_of, at, members, post_here, requests, store, wait
from tests.bot.reading import alt_texts, buttons, text


@pytest.fixture
def admin(world):
    return world.join("Admin", admin=True)


async def test_the_first_daily_puts_up_one_table_that_follows_the_players(world):
    await store(world, DAY - 1, [(world.one, 12)])
    await world.one.slash("daily")
    [table] = world.posts()
    assert "Playing: One" in text(table)
    assert "streak: 1 day" in text(table)
    lounge = world.guild.create_text_channel("lounge")
    await world.restart()
    await Player(world.two.actor, lounge).slash("daily")
    await win_daily(world.services, actor_of(world, world.one))
    await wait(world, seconds=4)
    assert requests(world, "PATCH") == []
    await wait(world, seconds=1)
    [edit], [table] = requests(world, "PATCH"), world.posts()
    assert f"Server streak: 2 days\n🥇 One · **{daily_game(DAY).score}**" in text(table)
    assert "Playing: Two" in text(table)
    assert world.posts(lounge) == []
    assert all(r.json["allowed_mentions"] == {"parse": []} for r in [edit, *requests(world, "POST")])
    assert (await world.two.click(table, "Play the daily")).ephemeral
    assert "One" in text(await world.two.click(table, "Rankings"))


async def test_a_crowd_is_cut_short_with_a_count_and_play_comes_before_the_recap(world):
    crowd = members(world, 32)
    await store(world, DAY - 1, [(player, 20) for player in crowd])
    await store(world, DAY, [(player, 20 - n % 2) for n, player in enumerate(crowd[:25])])
    [post] = await post_here(world)
    today, recap = post.split("Yesterday")
    assert "🥇 Player 1 and 31 more · **20**" in recap
    assert today.count("🥇") == 5
    assert "and 20 more" in today
    assert "20: 32" in alt_texts(world.posts()[0])[0]
    assert world.posts()[0].components[0]["components"][1]["components"][0]["label"] == "Play the daily"


async def test_another_features_line_takes_the_place_of_the_picture(world):
    await store(world, DAY - 1, [(world.one, 12)])
    await post_here(world)
    table = await world.services[Posts].table(world.guild.id, DAY)
    screens = [table_screen(words("en"), table, extras) for extras in ([], ["A line"])]
    assert [(len(screen.files), "Yesterday" in screen.text) for screen in screens] == [(1, True), (0, True)]


async def test_rows_have_their_feats_and_round_streaks_follow_them(world):
    others = members(world, 4)
    for day in range(DAY - 6, DAY):
        await store(world, day, [(world.one, 20), *[(player, 22) for player in others if day > DAY - 6]])
        await store(world, day, [(world.two, 2)] if day > DAY - 6 else [])
    await store(world, DAY, [(world.one, 19), (world.two, 3), *[(player, 21) for player in others]])
    [post] = await post_here(world)
    assert (
        "Player 4 · **21** 💡\n`#5` One · **19**\n-# and 1 more\n-# 💡 Beat the coach\n🔥 Streak: One (7 days)\n"
        in post
    )


async def test_the_longest_names_in_every_list_fit_one_message(world):
    world.clock.now = world.clock.now.replace(month=6, day=1)
    await stock_dailies(world.database, [152])
    world.env.inject_error("GET", "/guilds/*/members/*", status=403, times=None)
    crowd = members(world, 25, "<" * 32)
    await store(world, 151, [(player, 20) for player in crowd[:20]])
    await store(world, 152, [(player, 24) for player in crowd[:20]])
    for player in crowd[20:]:
        await world.services[Dailies].open(replace(player, guest=True))
    [post] = await post_here(world)
    assert post.count("Champions") == 2
    assert "more" in post.partition("Playing")[2]
    assert len(post) < 1500


async def test_hidden_players_are_in_no_list_and_no_streak(world, admin):
    await store(world, DAY - 1, [(world.one, 12)])
    await admin.slash("server", hide=world.one.actor)
    await world.one.slash("daily")
    assert world.posts() == []
    await world.two.slash("daily")
    assert not any(word in text(world.posts()[0]) for word in ("One", "streak", "Yesterday"))
    await admin.slash("server", show=world.one.actor)
    await wait(world, seconds=5)
    assert "🥇 One" in text(world.posts()[0])
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world, seconds=5)
    assert "One" not in text(world.posts()[0])


async def test_the_recap_waits_for_yesterdays_close_and_the_best_game_for_the_unsealing(world):
    await win_daily(world.services, actor_of(world, world.one))
    await at(world, 3, 11, 0, 10)
    await world.two.slash("daily")
    assert "Yesterday" not in text(world.posts()[1])
    await at(world, 3, 11, 12, 29)
    old, new = world.posts()
    assert "has closed" in text(old)
    assert f"Yesterday** · 1 player\n🥇 One · **{daily_game(DAY).score}**" in text(new)
    assert f"Best of #{DAY}" not in buttons(old) | buttons(new)
    with pytest.raises(Exception, match="SEALED"):
        await world.services[Posts].best_game(actor_of(world, world.two), DAY)
    await at(world, 3, 11, 12, 30)
    await world.services[PlayerSettings].change(actor_of(world, world.two), text_only=True)
    for post in world.posts():
        best = await world.two.click(post, f"Best of #{DAY}")
        assert best.ephemeral
        assert f"One scored {daily_game(DAY).score}" in text(best)
        assert text(best).endswith(f"→ {daily_game(DAY).moves[-1]}.")
    [gif] = (await world.one.click(post, f"Best of #{DAY}")).response.attachments
    assert Image.open(io.BytesIO(await gif.read())).n_frames > len(daily_game(DAY).moves)
    await world.services[Accounts].delete(actor_of(world, world.one))
    with pytest.raises(Exception, match="NO_BEST_GAME"):
        await world.services[Posts].best_game(actor_of(world, world.two), DAY)


async def test_a_recap_whose_winner_has_gone_does_not_say_that_nobody_won(world):
    await store(world, DAY - 1, [(world.one, 12), (world.two, None)])
    await post_here(world)
    await world.services[Accounts].delete(actor_of(world, world.one))
    await wait(world, seconds=5)
    assert text(world.posts()[0]).endswith("**Yesterday** · 1 player")


async def test_the_table_closes_at_midnight_and_still_takes_a_game_that_had_begun(world):
    await world.one.slash("daily")
    assert "Closes <t:1773187200:R>" in text(world.posts()[0])
    await at(world, 3, 11, 0, 0)
    assert "is closing" in text(world.posts()[0])
    assert "Play today’s daily" in buttons(world.posts()[0])
    await store(world, DAY, [(world.two, 7)])
    await at(world, 3, 11, 0, 30)
    assert "🥇 Two" in text(world.posts()[0])
    assert "has closed" in text(world.posts()[0])


async def test_the_first_table_comes_above_the_board_of_the_player_who_starts_it(world, monkeypatch):
    # However busy the machine is, the board waits for the table.
    monkeypatch.setattr("bot.features.daily.handlers._WAITS", repeat(0.02))
    board = await world.one.slash("daily")
    assert [each.id for each in messages_in(world.env, world.channel.id)] == [world.posts()[0].id, board.response.id]


@pytest.mark.parametrize("by_the_clock", [False, True])
async def test_a_table_speaks_the_language_of_whoever_starts_it(world, by_the_clock):
    if by_the_clock:
        await servers.put(world.database.writes, servers.Server(world.guild.id, post_channel_id=world.channel.id))
    await world.services[Dailies].open(replace(actor_of(world, world.one), language="de"))
    await world.two.slash("daily")
    await wait(world, seconds=5)
    assert "Rankings" not in buttons(world.posts()[0])


async def test_a_result_from_a_dm_reaches_the_table_unless_its_player_has_left_the_server(world):
    for player in (world.one, world.two):
        await win_daily(world.services, actor_of(world, player))
    world.guild.remove_member(world.two.actor)
    await at(world, 3, 11, 9)
    await post_here(world)
    for player in (world.one, world.two):
        await win_daily(world.services, replace(actor_of(world, player), server_id=None))
    for _ in range(2):
        await wait(world, seconds=5)
    today = text(world.posts()[-1]).partition("Yesterday")[0]
    assert ("One" in today, "Two" in today) == (True, False)


@pytest.mark.parametrize("label", ["Play the daily", "Rankings", "Remind me"])
@pytest.mark.parametrize("dropped", [False, True])
async def test_any_tap_on_a_table_whose_reply_was_lost_has_it_kept_up_to_date(world, label, dropped):
    await store(world, DAY, [(world.one, 12)])
    await post_here(world)
    key, writes = TABLE_MESSAGE.of(world.guild.id, DAY), world.database.writes
    await outbox.change_state(writes, await outbox.get(writes, key), State.AWAITED, None)
    if dropped:
        await outbox.remove(writes, key)
    else:
        await world.services[Accounts].delete(actor_of(world, world.one))
    await store(world, DAY, [(world.join("Three"), 20)])
    await wait(world, seconds=5)
    assert "Three" not in text(world.posts()[0])
    assert (await world.two.click(world.posts()[0], label)).ephemeral
    await wait(world, seconds=5)
    assert ["Three" in text(post) for post in world.posts()] == [True]


async def test_a_deleted_name_leaves_every_old_table_that_shows_it_and_no_other_is_edited(world):
    await post_here(world)
    await store(world, DAY, [(world.one, 20)])
    for day in range(1, 14):
        await store(world, DAY + day, [(world.two, 1)])
        await at(world, 3, 10 + day, 9)
    await wait(world, seconds=5)
    assert [number for number, post in enumerate(world.posts()) if "One" in text(post)] == [0, 1, 6]
    edits = len(requests(world, "PATCH"))
    await world.services[Accounts].delete(actor_of(world, world.one))
    for _ in range(4):
        await wait(world, seconds=5)
    assert not any("One" in text(post) for post in world.posts())
    assert len(requests(world, "PATCH")) - edits == 3 + tables.RECENT
