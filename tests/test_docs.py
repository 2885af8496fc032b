"""The manual is held to the product: its links lead somewhere, and the commands and files that it names exist."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from bot.cli import _parser
from bot.hosting.settings import NAMES
from tests.bot.wired import WIRING

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
SLASH_COMMANDS = {command.name: command for command in WIRING.commands if hasattr(command, "description")}
EXAMPLE_FEATURE = "clap"
PATHS = {"healthz", "metrics", "data", "tmp"}
"""These look like slash commands, but are addresses or folders."""


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def code_in(page):
    """Each line of the page's code blocks, and each piece of code in its sentences."""
    pieces = re.split(r"```\w*", read(page))
    lines = [line.strip() for block in pieces[1::2] for line in block.splitlines()]
    found = lines + re.findall(r"`([^`]+)`", " ".join(pieces[::2]).replace("\n", " "))
    return [code for code in found if EXAMPLE_FEATURE not in code]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link to another file of the project, as that file and the anchor in it."""
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", read(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [(to.name, at) for to, at in links(page) if not to.exists() or (at and at not in anchors(to))]
    assert broken == []


def test_the_readme_leads_to_every_page_and_some_page_shows_every_picture():
    assert set(MANUAL[1:]) - {to for to, _ in links(MANUAL[0])} == set()
    assert set((ROOT / "docs/images").iterdir()) - {to for page in MANUAL for to, _ in links(page)} == set()


def test_every_command_and_setting_is_described():
    assert [name for name in SLASH_COMMANDS if f"`/{name}" not in read("docs/commands.md")] == []
    for page in ("docs/settings.md", ".env.example"):
        assert [name for name in NAMES if name not in read(page)] == []


@each_page
def test_every_slash_command_that_a_page_shows_exists_with_its_options(page):
    for code in code_in(page):
        if (typed := re.fullmatch(r"/([a-z]+)( .*)?", code)) and typed[1] not in PATHS:
            assert typed[1] in SLASH_COMMANDS, code
            options = {option.name for option in getattr(SLASH_COMMANDS[typed[1]], "parameters", ())}
            assert set(re.findall(r" ([a-z]+):", code)) <= options, code


@each_page
def test_every_host_command_that_a_page_shows_exists_with_its_options(page):
    [commands] = [action.choices for action in _parser()._actions if action.dest == "command"]
    for code in code_in(page):
        if typed := re.match(r"(?:\S*[/\\])?(?:foursquare|scripts/run|main\.py) ([a-z][a-z-]+)([^#|&]*)", code):
            assert typed[1] in commands, code
            assert [
                flag for flag in re.findall(r"--[a-z-]+", typed[2]) if flag not in commands[typed[1]].format_help()
            ] == []


@each_page
def test_every_file_that_a_page_names_exists(page):
    named = [
        code for code in code_in(page) if re.fullmatch(r"(bot|coach|data|engine|render|scripts|tests)/[\w./]*", code)
    ]
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_every_benchmark_is_in_the_manual_and_can_be_loaded():
    named = {name for page in MANUAL for name in re.findall(r"\b(?:benchmarks|scripts)(?:\.[a-z_]+)+", read(page))}
    programs = [path for path in (ROOT / "benchmarks").rglob("*.py") if "__main__" in read(path)]
    assert {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in programs} - named == set()
    for name in named:
        import_module(name)
