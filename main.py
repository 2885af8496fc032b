"""Starts the bot on a panel, which runs `python main.py` with no arguments. Any other command can follow the name."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036  # A panel goes on to this file even if pip has refused its Python.
    sys.exit("Foursquare needs Python 3.11 or later. Choose a newer one in the panel's startup settings.")

from bot.cli import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["run"]))
