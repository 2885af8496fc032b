"""The bot as a process that is forked from one where it is loaded already, which saves four fifths of a start."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.loopback.process import CHECKOUT, FOURSQUARE, BotProcess


@contextmanager
def fork_server() -> Iterator[socket.socket]:
    """Gives the socket for requests. The server ends when that is closed."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command = [sys.executable, "-P", Path(__file__).with_name("fork_server.py")]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    # A fork's output is a pipe, and Python settles at its start what kind of file that is.
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, env=environment), ours:
        theirs.close()
        yield ours


async def _reader(pipe: int) -> asyncio.StreamReader:
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(pipe, "rb")
    )
    return reader


class _Fork:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, pid: int, stdout: asyncio.StreamReader, report: asyncio.StreamReader) -> None:
        self.pid, self.stdout = pid, stdout
        self._ended = asyncio.create_task(report.read())

    @property
    def returncode(self) -> int | None:
        return int(self._ended.result()) if self._ended.done() else None

    async def wait(self) -> int:
        return int(await asyncio.shield(self._ended))


class ForkedProcess(BotProcess):
    def __init__(self, server: socket.socket, *arguments, **settings) -> None:
        super().__init__(*arguments, **settings)
        self._server = server

    async def _create(self) -> _Fork:
        arguments = self._command[len(FOURSQUARE) :]
        request = {"arguments": arguments, "folder": str(self._folder), "environment": self._environment}
        readable, writable = zip(os.pipe(), os.pipe(), strict=True)
        socket.send_fds(self._server, [json.dumps(request).encode()], writable)
        for pipe in writable:
            os.close(pipe)
        output, report = [await _reader(pipe) for pipe in readable]
        return _Fork(int(await report.readline()), output, report)
