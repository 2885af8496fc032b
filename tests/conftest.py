"""Databases for every test: SQLite, and PostgreSQL too where FOURSQUARE_TEST_POSTGRES names a server."""

import asyncio
import gc
import inspect
import os
import random
import secrets
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from unittest import mock
from urllib.parse import urlsplit

import pytest

from data import open_database
from data.schema import metadata
from data.upkeep.migrate import migrate

# The coach's matrices are too small to gain from threads, which would only spin on the other tests' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Each collection would walk all that the tests have imported.
gc.set_threshold(50_000, 20, 100)

POSTGRES = os.environ.get("FOURSQUARE_TEST_POSTGRES")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Three for each core, because the tests of the real process mostly wait."""
    return 3 * (os.cpu_count() or 1)


def pytest_collection_modifyitems(items):
    """Each worker gets a run of the list. Those tests start each run, so that none is left to wait alone at the end."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    slow = [item for item in items if "host" in item.fixturenames or "tests/demo" in item.nodeid]
    quick = [item for item in items if item not in slow]
    ends = [len(quick) * n // workers for n in range(workers + 1)]
    items[:] = [item for n in range(workers) for item in slow[n::workers] + quick[ends[n] : ends[n + 1]]]


def _url(name):
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


async def on_server(*statements):
    import psycopg

    async with await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True) as server:
        for statement in statements:
            await server.execute(statement)


def _wait_for(work):
    """On a thread of its own, which leaves the tests' event loop alone."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work).result()


@pytest.fixture(autouse=True)
def seeded_secrets(request, monkeypatch):
    """Give each test the same deals, puzzles and IDs at every run. A bot in another process still draws its own."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_bytes", lambda size=32: chance.randbytes(size))
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)
    monkeypatch.setattr(secrets, "randbits", chance.getrandbits)


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def database_target(request, tmp_path, migrated_file, migrated_postgres, emptied_postgres):
    """The path or URL of a database. It has no tables yet, unless the test uses `database`."""
    migrated = "database" in request.fixturenames
    if request.param == "sqlite":
        if migrated:
            shutil.copy(migrated_file, tmp_path / "foursquare.db")
        yield str(tmp_path / "foursquare.db")
    elif migrated and "database_target" not in inspect.signature(request.function).parameters:
        # A test that asks for the URL may alter the database. The others only add rows, so they can share one.
        yield emptied_postgres()
    else:
        name = f"test_{uuid.uuid4().hex}"
        await on_server(f"CREATE DATABASE {name} TEMPLATE {migrated_postgres if migrated else 'template1'}")
        yield _url(name)
        await on_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty database of the present format. To copy it takes a hundredth of the time that migrating does."""
    path = tmp_path_factory.mktemp("migrated") / "foursquare.db"
    _wait_for(migrate(str(path)))
    return path


@pytest.fixture(scope="session")
def migrated_postgres():
    """The name of such a database on the server, if there is one."""
    if not POSTGRES:
        yield None
        return
    name = f"template_{uuid.uuid4().hex}"
    _wait_for(on_server(f"CREATE DATABASE {name}"))
    _wait_for(migrate(_url(name)))
    yield name
    _wait_for(on_server(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture(scope="session")
def emptied_postgres(migrated_postgres):
    """Empties this worker's database and gives its URL, which costs far less than a new database."""
    if not POSTGRES:
        yield None
        return
    import psycopg

    name = f"shared_{uuid.uuid4().hex}"
    _wait_for(on_server(f"CREATE DATABASE {name} TEMPLATE {migrated_postgres}"))
    with psycopg.connect(_url(name), autocommit=True) as connection:

        def emptied():
            connection.execute(";".join(f"DELETE FROM {table.name}" for table in reversed(metadata.sorted_tables)))
            return _url(name)

        yield emptied
    _wait_for(on_server(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
async def database(database_target):
    # It is migrated already, and to find that out would take a connection more.
    with mock.patch("data.opening.migrate"):
        opened = await open_database(database_target)
    yield opened
    await opened.close()
