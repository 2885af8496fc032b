"""What holds for every feature."""

import ast
import asyncio
import re
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
from discord import app_commands

import bot
from bot import features
from bot.chat.feature import Feature
from bot.chat.outbox.topics import outbox_jobs
from bot.chat.screens.actions import Link
from bot.chat.wiring import Wiring
from bot.core.events import Event
from bot.core.refusals import BaseReason
from bot.core.scheduler import Job
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting.client import FoursquareBot
from data import open_database
from data.games import Kind
from data.timers import Timer
from tests.bot.reading import text
from tests.bot.wired import WIRING
from tests.loopback import BotProcess, Discord, Player

BOT = Path(bot.__file__).parent


NAMES = [
    name for feature in FEATURES for name, module in vars(features).items() if getattr(module, "FEATURE", 0) is feature
]


def test_every_folder_is_listed_and_none_is_crowded():
    assert {path.parent.name for path in BOT.glob("features/*/__init__.py")} == set(NAMES)
    assert [path.parent for path in BOT.rglob("__init__.py") if len(list(path.parent.glob("*.py"))) > 20] == []


def features_imported_in(folder):
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in folder.rglob("*.py")]
    modules = [node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return {module.split(".")[2] for module in modules if module.startswith("bot.features.")}


@pytest.mark.parametrize("name", NAMES)
def test_a_feature_imports_only_those_before_it(name):
    assert features_imported_in(BOT / "features" / name) <= set(NAMES[: NAMES.index(name) + 1])


def test_every_kind_of_game_has_a_mode():
    assert set(WIRING.services.modes) == set(Kind)


def test_every_refusal_has_its_words():
    assert {reason for reasons in BaseReason.__subclasses__() for reason in reasons} == set(WIRING.refusals)


def defined(kind):
    """Every value of a class that the source keeps under a name."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(("bot.", "data."))]
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]


def test_every_timer_and_topic_has_a_job():
    kinds = {timer.kind for timer in defined(Timer)} | {job.timer.kind for job in defined(Job)}
    assert kinds == {*WIRING.jobs, *(job.timer.kind for job in outbox_jobs(WIRING))}


def test_every_command_is_on_a_front_page():
    assert {command.root_parent or command for command in defined(app_commands.Command)} <= set(WIRING.commands)


def test_two_features_cannot_claim_one_button():
    with pytest.raises(RuntimeError, match="claim the name 'play'"):
        Services(None, None, [*FEATURES, Feature(buttons={Link.PLAY: lambda ctx: None})])[Wiring]


async def test_listeners_are_called_in_the_order_of_the_features():
    event = Event()
    one, two = (Feature(listeners=[event.calls(partial(asyncio.sleep, result=name))]) for name in ("one", "two"))
    assert await Services(None, None, [one, two]).announce(event, 0) == ["one", "two"]
    assert await Services(None, None, [two, one]).announce(event, 0) == ["two", "one"]


async def test_one_process_holds_a_bot_with_races_and_a_bot_without(world, tmp_path):
    database = await open_database(str(tmp_path / "other.db"))
    other = FoursquareBot(database, [each for each in FEATURES if each is not features.races.FEATURE], timers=False)
    assert other.tree.get_command("duel")
    assert not other.tree.get_command("race")
    with pytest.raises(ValueError):
        other.services[Wiring].read_click("1:racejoinnext:7")
    await other.drain()
    await database.close()
    assert world.services[Wiring].read_click("1:racejoinnext:7").arguments == [7]
    assert "/race" in text(await world.one.click(await world.one.slash("help"), "Commands"))


async def test_without_its_folder_and_its_name_in_the_list_the_bot_has_no_races(tmp_path):
    source = tmp_path / "source"
    for package in ("bot", "coach", "data", "engine", "render"):
        shutil.copytree(BOT.parent / package, source / package)
    shutil.rmtree(source / "bot/features/races")
    listed = source / "bot/features/__init__.py"
    listed.write_text(re.sub(r" races(\.FEATURE)?,", "", listed.read_text()))

    async with Discord() as discord, BotProcess(discord, tmp_path, PYTHONPATH=str(source)) as process:
        player = Player(discord)
        commands = await player.click(await player.command("help"), "Commands")
        assert "/race" not in commands.text
        assert "/duel" in commands.text
        assert (await player.command("play")).safe_cells
        assert "Your games" in (await player.command("history")).text
    assert "ERROR" not in process.log
