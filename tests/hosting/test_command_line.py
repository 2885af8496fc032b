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
    assert "Address already in use" in line


def test_a_worker_that_imports_the_command_line_loads_no_library():
    probe = "import sys, bot.cli; print(*{'discord', 'sqlalchemy', 'pydantic', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=CHECKOUT, text=True).split() == []


def test_the_bots_own_process_does_not_load_numpy():
    commands = "from bot.hosting.commands import doctor, restore, run, setup, storage"
    probe = f"import sys; {commands}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=CHECKOUT, text=True).strip() == "False"
