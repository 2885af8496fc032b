import socket
import subprocess
import sys

import pytest

from bot.cli import main
from tests.loopback.process import CHECKOUT


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["serve"],
        ["run", "now"],
        ["demo", "--port", "http"],
        ["copy-database"],
        ["restore"],
        ["doctor", "--channel", "#games"],
    ],
)
def test_a_mistyped_command_gets_one_line(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert "--help" in line


def test_the_version_is_the_installed_packages(capsys, monkeypatch):
    monkeypatch.setattr("bot.cli.version", {"foursquare-bot": "7.1"}.get)
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == "foursquare 7.1\n"


def test_the_demo_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 1
    assert 'pip install --editable ".[demo]"' in capsys.readouterr().err


def test_a_busy_demo_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert main(["demo", "--port", str(other.getsockname()[1])]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "The demo cannot use port" in line


def test_the_serving_process_keeps_neither_numpy_nor_what_a_migration_needs(tmp_path):
    probe = """
import asyncio, sys, bot.cli
from bot.hosting.commands import run

async def start():
    await (await run._open(sys.argv[1])).close()

asyncio.run(start())
print(*{"alembic", "numpy", "tqdm"} & set(sys.modules))
"""
    command = [sys.executable, "-c", probe, tmp_path / "new.db"]
    assert subprocess.check_output(command, cwd=CHECKOUT, text=True).split() == []
