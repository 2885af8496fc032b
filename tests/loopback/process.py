"""The bot as its host starts it: a process of its own."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from tests.loopback.server import Discord
from tests.loopback.waiting import PATIENCE, eventually

CHECKOUT = Path(__file__).parents[2]
FOURSQUARE = (sys.executable, "-m", "bot")
WINDOWS = sys.platform == "win32"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class BotProcess:
    """`foursquare run` against a loopback Discord, in a folder of its own. `async with` waits until it is connected."""

    def __init__(
        self, discord: Discord, folder: Path, command: Sequence[str] = (*FOURSQUARE, "run"), **settings: str
    ) -> None:
        self._discord = discord
        self._folder = folder
        self._command = command
        # A developer's own token or database must never reach a test.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("DISCORD_", "FOURSQUARE_", "DATABASE_URL", "PORT", "HTTPS_PROXY"))
        }
        source = {"PYTHONPATH": str(CHECKOUT)} if command[0] == sys.executable else {}
        # The default file is refused on a disk that does not last, as a test's folder may be.
        database = {} if "DATABASE_URL" in settings else {"FOURSQUARE_DATABASE": "foursquare.db"}
        self._environment = inherited | source | discord.settings | database | settings
        self._shards = [int(shard) for shard in settings.get("FOURSQUARE_SHARD_IDS", "0").split(",")]
        self._output = bytearray()
        self._reader: asyncio.Task[None] | None = None

    @property
    def log(self) -> str:
        """All that the process has printed, over every start."""
        return self._output.decode(errors="replace")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    async def _create(self) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
        )

    async def spawn(self) -> Self:
        self._process = await self._create()
        self._reader = asyncio.create_task(self._read())
        return self

    async def start(self) -> Self:
        sessions = self._discord.gateway.sessions
        for shard in self._shards:
            sessions.pop(shard, None)
        await self.spawn()
        await eventually(lambda: not self.running or all(shard in sessions for shard in self._shards))
        assert self.running, self.log
        return self

    async def _read(self) -> None:
        while chunk := await self._process.stdout.read(2**16):
            self._output += chunk

    def signal(self, number: int, *, group: bool = False) -> None:
        """A terminal sends Ctrl-C to the whole `group`, the coach's workers included."""
        with suppress(ProcessLookupError):
            (os.killpg if group else os.kill)(self.pid, number)

    async def exited(self) -> int:
        async with asyncio.timeout(PATIENCE):
            await self._reader
            return await self._process.wait()

    async def stop(self) -> int:
        self.signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGTERM)
        return await self.exited()

    async def kill(self) -> None:
        if self._reader and not self._reader.done():
            if WINDOWS:
                self._process.kill()
            else:
                self.signal(signal.SIGKILL, group=True)
            await self.exited()

    async def __aenter__(self) -> Self:
        try:
            return await self.start()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
