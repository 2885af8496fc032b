"""What holds for every feature."""

import ast
import shutil
import sys
from pathlib import Path

import pytest

import bot
from bot.chat.screens.refusals import SENTENCES
from bot.core.mode import MODES
from bot.core.refusals import BaseReason
from bot.core.scheduler import JOBS
from bot.features import FEATURES
from bot.features.play.screens.mode import SCREENS
from data.games import Kind
from data.timers import Timer
from tests.loopback import BotProcess, Discord, Player

BOT = Path(bot.__file__).parent


def test_every_folder_is_listed_and_none_is_crowded():
    assert {path.parent.name for path in BOT.glob("features/*/__init__.py")} == set(FEATURES)
    assert [path.parent for path in BOT.rglob("__init__.py") if len(list(path.parent.glob("*.py"))) > 20] == []


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_imports_only_those_before_it(feature):
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in (BOT / "features" / feature).rglob("*.py")]
    modules = [node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    imported = {module.split(".")[2] for module in modules if module.startswith("bot.features.")}
    assert imported <= set(FEATURES[: FEATURES.index(feature) + 1])


def test_every_kind_has_a_mode_and_screens():
    assert {kind: mode.kind for kind, mode in MODES.items()} == {kind: kind for kind in Kind}
    assert set(SCREENS) == set(Kind)


def test_every_refusal_has_its_words():
    assert {reason for reasons in BaseReason.__subclasses__() for reason in reasons} == set(SENTENCES)


def test_every_timer_and_topic_has_a_job():
    modules = [module for name, module in sys.modules.items() if name.startswith(("bot.", "data."))]
    assert {value.kind for m in modules for value in vars(m).values() if isinstance(value, Timer)} == set(JOBS)


async def test_without_its_folder_its_data_and_its_line_the_bot_has_no_races(tmp_path):
    source = tmp_path / "source"
    for package in ("bot", "coach", "data", "engine", "render"):
        shutil.copytree(BOT.parent / package, source / package)
    shutil.rmtree(source / "bot/features/races")
    for module in (source / "data").glob("race*.py"):
        module.unlink()
    listed = source / "bot/features/__init__.py"
    listed.write_text(listed.read_text().replace('    "races",\n', ""))

    async with Discord() as discord, BotProcess(discord, tmp_path, PYTHONPATH=str(source)) as process:
        player = Player(discord)
        assert "/race" not in (await player.command("help")).text
        assert "/duel" in (await player.command("help")).text
        assert (await player.command("play")).safe_cells
        assert "Your games" in (await player.command("history")).text
    assert "ERROR" not in process.log
