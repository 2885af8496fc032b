"""The `foursquare` command. Each subcommand is imported only when it runs, to keep the start quick and small."""

import argparse
import asyncio
import io
import re
import socket
import sys
from collections.abc import Coroutine, Sequence
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from typing import NoReturn

from bot.hosting import HostError
from bot.hosting.memory import collect_less_often

if sys.platform == "win32":
    # The PostgreSQL driver cannot use Windows' default loop, and uvloop does not run there.
    from asyncio import SelectorEventLoop as new_event_loop
else:
    from uvloop import new_event_loop

INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port, which is a number up to 65535")
    return int(text)


def _channel(text: str) -> int:
    """Read a channel's ID from the ID itself, a mention, or the link that Copy Link gives."""
    found = re.fullmatch(r"(?:<#|https://[\w.]+/channels/[\w@]+/)?([0-9]{1,19})(?:>|/[0-9]*)?", text.strip())
    if not found or not int(found[1]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a channel. Give its ID, or the address from Copy Link")
    return int(found[1])


def _version() -> str:
    try:
        return version("foursquare-bot")
    except PackageNotFoundError:
        return "(not installed)"


def _parser() -> _Parser:
    parser = _Parser(
        prog="foursquare",
        description="Wil Su's solitaire card game Foursquare, as a Discord bot.",
        epilog="Settings come from the environment, or from a file named .env in the working directory.",
    )
    parser.add_argument("--version", action="version", version=f"foursquare {_version()}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary)

    setup = command("setup", "save the token, fill in the application's profile, and give the invite link")
    setup.add_argument("-y", "--yes", action="store_true", help="fill in what the profile lacks without asking")
    command("run", "connect to Discord and serve games")
    demo = command("demo", "play in a browser, with no token")
    demo.add_argument("--port", type=_port, help="the port on 127.0.0.1")
    doctor = command("doctor", "try all that the bot needs, and say what to do about each fault")
    doctor.add_argument(
        "--channel", type=_channel, metavar="ID", help="also post, edit and delete each kind of screen there"
    )
    doctor.add_argument("--recount", action="store_true", help="rebuild rankings that differ from the games")
    backup = command("backup", "write a checked copy of the SQLite database while games go on")
    backup.add_argument("destination", nargs="?", help="a new file, or a folder (default: the database's own folder)")
    restore = command("restore", "put a backup in the SQLite database's place, and say what that loses")
    restore.add_argument("backup", metavar="BACKUP", help="the backup's file")
    restore.add_argument("-y", "--yes", action="store_true", help="do not ask, even if newer games would be lost")
    after = command("after-restore", "apply a restore's rules after a restore that the bot cannot notice")
    after.add_argument("-y", "--yes", action="store_true", help="do not ask")
    command("start-afresh", "make an empty SQLite database where only the backups of the old one are left")
    copy = command("copy-database", "copy everything between SQLite and PostgreSQL, and verify the copy")
    copy.add_argument("source", nargs="?", help="a SQLite path or postgresql:// URL (default: the bot's database)")
    copy.add_argument("target", help="a SQLite path or postgresql:// URL that holds no data")
    return parser


def _demo(port: int | None) -> int:
    if find_spec("simcord") is None:
        raise HostError('The demo needs the `demo` extra. In the checkout, run: pip install --editable ".[demo]"')
    try:
        socket.create_server(("127.0.0.1", port or 0)).close()
    except OSError:
        raise HostError(f"The demo cannot use port {port}, which is taken or reserved. Name another.") from None
    from bot import demo

    return demo.main(port)


def _work(arguments: argparse.Namespace) -> Coroutine[None, None, int | None]:
    """Import the command's own module, and return its coroutine. The serving process loads no other command."""
    from bot.hosting.settings import load_settings

    if arguments.command == "run":
        from bot.hosting.commands import run

        return run.serve(load_settings())
    if arguments.command == "doctor":
        from bot.hosting.commands import doctor

        return doctor.examine(arguments.channel, recount=arguments.recount)
    if arguments.command == "restore":
        from bot.hosting.commands import restore

        return restore.restore(load_settings().database, arguments.backup, agreed=arguments.yes)
    if arguments.command == "after-restore":
        from bot.hosting.commands import after_restore

        return after_restore.after_restore(load_settings(), agreed=arguments.yes)

    from bot.hosting.commands import storage

    if arguments.command == "backup":
        return storage.backup(load_settings().database, arguments.destination)
    if arguments.command == "start-afresh":
        return storage.start_afresh(load_settings().database)
    return storage.copy(arguments.source or load_settings().database, arguments.target)


def _carry_out(arguments: argparse.Namespace) -> int:
    if arguments.command == "demo":
        return _demo(arguments.port)
    if arguments.command == "setup":
        from bot.hosting.commands import setup

        return setup.set_up(agreed=arguments.yes)

    from data import DatabaseFault, UnusableDatabase

    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            return runner.run(_work(arguments)) or 0
    except (UnusableDatabase, DatabaseFault) as error:
        raise HostError(error) from error


def main(argv: Sequence[str] | None = None) -> int:
    collect_less_often()
    arguments = _parser().parse_args(argv)
    # An application's name may hold an emoji, which not every terminal or pipe can take.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return _carry_out(arguments)
    except HostError as error:
        print(f"foursquare: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
