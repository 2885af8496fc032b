"""What a URL demands of the server is demanded, shown against an impostor that asks for the password in clear."""

import asyncio
import shutil
import ssl
import struct
import subprocess
from contextlib import suppress

import pytest

from data import UnusableDatabase, open_database
from data.backends.database import DatabaseNotReady

pytest.importorskip("psycopg")

ASKS_FOR_TLS, ASKS_FOR_GSS = struct.pack("!i", 80877103), struct.pack("!i", 80877104)


def message(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("!i", 4 + len(body)) + body


async def read_body(reader) -> bytes:
    return await reader.readexactly(struct.unpack("!i", await reader.readexactly(4))[0] - 4)


class Impostor:
    def __init__(self):
        self.tls = None
        self.refusal = "password authentication failed"
        self.passwords = []
        self.client_certificates = []

    async def serve(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            while (request := await read_body(reader)) in (ASKS_FOR_TLS, ASKS_FOR_GSS):
                agrees = self.tls and request == ASKS_FOR_TLS
                writer.write(b"S" if agrees else b"N")
                if agrees:
                    await writer.start_tls(self.tls)
                    self.client_certificates.append(writer.get_extra_info("peercert"))
            writer.write(message(b"R", struct.pack("!i", 3)))
            if await reader.readexactly(1) == b"p":
                self.passwords.append((await read_body(reader))[:-1].decode())
                writer.write(message(b"E", f"SFATAL\0C08004\0M{self.refusal}\0\0".encode()))
        writer.close()

    async def turns_away(self, query="", password="hush-hush") -> UnusableDatabase:
        with pytest.raises(UnusableDatabase) as caught:
            await open_database(f"postgresql://ada:{password}@localhost:{self.port}/games?hostaddr=127.0.0.1&{query}")
        assert "hush" not in str(caught.value)
        assert "\n" not in str(caught.value)
        return caught.value


@pytest.fixture
async def impostor():
    impostor = Impostor()
    async with await asyncio.start_server(impostor.serve, "127.0.0.1", 0) as impostor.server:
        impostor.port = impostor.server.sockets[0].getsockname()[1]
        yield impostor


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A folder of certificates for localhost, each signed by itself."""
    openssl = shutil.which("openssl") or pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("certificates")
    for name in ("server", "client"):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        command = [openssl, *request.split(), "-keyout", f"{name}.key", "-out", f"{name}.crt"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def with_tls(impostor, certificates, monkeypatch):
    monkeypatch.chdir(certificates)
    impostor.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    impostor.tls.load_cert_chain("server.crt", "server.key")
    impostor.tls.load_verify_locations("client.crt")
    impostor.tls.verify_mode = ssl.CERT_OPTIONAL


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("hush%2Fhush", "hush/hush"), ("hush@hush", "hush@hush"), ("hush%zz h:ush", "hush%zz h:ush")],
)
async def test_without_a_safeguard_the_password_arrives_as_it_was_meant(impostor, typed, meant):
    assert "authentication failed" in str(await impostor.turns_away(password=typed))
    assert impostor.passwords == [meant]


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("require_auth=scram-sha-256", "authentication method requirement"),
        ("channel_binding=require", "channel binding"),
        ("sslmode=require&channel_binding=require", "channel binding"),
        ("gssencmode=require", "GSSAPI encryption required"),
        ("sslmode=require&sslrootcert=system", "certificate verify failed"),
        ("sslaccept=strict", 'parameter: "sslaccept"'),
        ("sslrootcert=client.crt", "certificate verify failed"),
        ("sslmode=require&sslrootcert=missing.crt", "missing.crt, which does not exist"),
        ("sslrootcert=server.crt&sslcrl=missing.crl", "missing.crl, which does not exist"),
        ("sslmode=require&sslcrldir=.", "root certificate"),
        ("password=hush%00hush", "a % must be written as %25"),
        ("require_auht=scram-sha-256", 'parameter: "require_auht"'),
    ],
)
async def test_a_safeguard_keeps_the_password_from_an_impostor(impostor, with_tls, query, advice):
    refusal = await impostor.turns_away(query)
    assert (type(refusal), impostor.passwords) == (UnusableDatabase, [])
    assert advice in str(refusal)


async def test_a_server_without_tls_gets_no_password_if_the_url_asks_for_tls(impostor):
    assert "does not support SSL" in str(await impostor.turns_away("ssl=true"))
    assert impostor.passwords == []


async def test_the_systems_roots_go_together_with_a_client_certificate(impostor, with_tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "server.crt")
    await impostor.turns_away("sslrootcert=system&sslcert=client.crt&sslkey=client.key")
    assert impostor.passwords == ["hush-hush"]
    assert [shown["subject"] for shown in impostor.client_certificates] == [((("commonName", "localhost"),),)]


@pytest.mark.parametrize(
    ("refusal", "kind"),
    [
        ("the database system is starting up", DatabaseNotReady),
        ('too many connections for role "ada"', DatabaseNotReady),
        ("pgbouncer cannot connect to server", DatabaseNotReady),
        ('database "games" does not exist', UnusableDatabase),
        ("no pg_hba.conf entry for host", UnusableDatabase),
    ],
)
async def test_a_refusal_says_whether_waiting_may_help(impostor, refusal, kind):
    impostor.refusal = refusal
    error = await impostor.turns_away()
    assert type(error) is kind
    assert refusal in str(error)


async def test_a_server_that_is_not_there_yet_is_worth_waiting_for(impostor):
    impostor.server.close()
    assert type(await impostor.turns_away()) is DatabaseNotReady
