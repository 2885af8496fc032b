"""A program that loads the bot once, and forks for each `foursquare` command that a test runs. See `forked.py`."""

import importlib
import json
import os
import signal
import socket
import sys

LONGEST_REQUEST = 2**17


def load() -> None:
    from bot.hosting.emoji_sync import emoji_name
    from render.board import warm_up
    from render.emoji import FACES

    importlib.import_module("bot.hosting.commands.run")
    warm_up()
    for face in FACES:
        emoji_name(face)


def become(request: dict, output: int, report: int) -> list[str]:
    """Fork once more. The child reports its ID and returns the command's arguments; the parent reports its end."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        os.close(output)
        try:
            os.write(report, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.setsid()
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])
    for descriptor, replacement in enumerate((os.open(os.devnull, os.O_RDONLY), output, output)):
        os.dup2(replacement, descriptor)
    os.write(report, b"%d\n" % os.getpid())
    os.close(report)
    return request["arguments"]


def serve() -> int:
    """Standard input is a socket. Each request on it comes with a pipe for the output and a pipe for the report."""
    from bot import cli

    load()
    # The system reaps the children.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=os.dup(0))
    while True:
        request, pipes, *_ = socket.recv_fds(requests, LONGEST_REQUEST, 2)
        if not request:
            return 0
        if not os.fork():
            requests.close()
            return cli.main(become(json.loads(request), *pipes))
        for pipe in pipes:
            os.close(pipe)


if __name__ == "__main__":
    sys.exit(serve())
