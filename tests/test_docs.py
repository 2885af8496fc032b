"""The manual is held to the product."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from bot.hosting.settings import NAMES
from tests.bot.wired import WIRING

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_and_setting_is_described():
    assert [command.name for command in WIRING.commands if f"`/{command.name}" not in read("docs/playing.md")] == []
    for page in ("docs/hosting.md", ".env.example"):
        assert [name for name in NAMES if name not in read(page)] == []


def test_every_benchmark_that_the_manual_names_can_be_loaded():
    named = {name for page in PAGES for name in re.findall(r"benchmarks\.([a-z_]+)", read(page))}
    present = {path.stem for path in (ROOT / "benchmarks").glob("*.py")}
    assert named <= present
    for name in present:
        import_module(f"benchmarks.{name}")
