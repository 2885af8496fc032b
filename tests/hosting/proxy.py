"""An HTTPS proxy on loopback. It ends each tunnel's TLS itself, and leads only to the loopback Discord."""

import asyncio
import ssl
import subprocess
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import pytest

from tests.loopback import Discord
from tests.loopback.process import free_port

PASSWORD = "proxy-secret"


async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
    writer.close()


class Proxy:
    def __init__(self, discord: Discord, folder: Path) -> None:
        self._discord_port = urlsplit(discord.api_url).port
        self.certificate, key = folder / "proxy.crt", folder / "proxy.key"
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=loopback"
        names = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.certificate)
        try:
            subprocess.run([*make.split(), *names], check=True, capture_output=True)
        except FileNotFoundError:
            pytest.skip("needs openssl")
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(self.certificate, key)

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._tunnel, "127.0.0.1", 0)
        # Nothing listens at this address, so only the proxy can make it work.
        nowhere = f"127.0.0.1:{free_port()}"
        self.settings = {
            "HTTPS_PROXY": f"http://ada:{PASSWORD}@127.0.0.1:{self._server.sockets[0].getsockname()[1]}",
            "FOURSQUARE_API_URL": f"https://{nowhere}/api/v10",
            "FOURSQUARE_GATEWAY_URL": f"wss://{nowhere}/gateway",
        }
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()

    async def _tunnel(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if b64encode(f"ada:{PASSWORD}".encode()) in await reader.readuntil(b"\r\n\r\n"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(self._tls)
                answers, requests = await asyncio.open_connection("127.0.0.1", self._discord_port)
                await asyncio.gather(pass_on(reader, requests), pass_on(answers, writer))
            else:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        writer.close()
