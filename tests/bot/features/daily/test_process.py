"""Friends in a group DM, against the real process."""

from tests.loopback import Player
from tests.loopback.payloads import Place


async def test_a_group_has_rankings_and_a_streak_and_share_posts_its_table(discord, bot):
    group = Place.group_dm()
    ada, bo, cy = (Player(discord, group, name=name) for name in ("Ada", "Bo", "Cy"))
    board = await ada.command("daily")
    assert "Your result will go into the rankings here." in board.text
    await ada.finish(board)
    await cy.command("daily")
    result = await bo.finish(await bo.command("daily"))
    assert " of 2**" in result.text
    assert "Group streak: 1 day" in result.text

    table = await bo.click(result, "Share")
    assert not table.private
    assert [word for word in ("Ada · ", "Bo · ", "Playing: Cy", "Group streak: 1 day") if word not in table.text] == []
    assert "Ada · " in (await cy.click(table, "Rankings")).text
    assert "Bo · **1** day" in (await ada.command("leaderboard", board="streak")).text
    assert "Streak" in (await cy.command("stats", player=ada)).text
    assert "Ada" not in (await Player(discord, Place.group_dm(), name="Di").command("leaderboard")).text
