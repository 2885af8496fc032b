"""Databases for every test: SQLite, and PostgreSQL too where FOURSQUARE_TEST_POSTGRES names a server."""

import os
import uuid
from urllib.parse import urlsplit

import pytest

from data import open_database

# The coach's matrices are too small to gain from threads, which would only spin on the other tests' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

POSTGRES = os.environ.get("FOURSQUARE_TEST_POSTGRES")


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def database_target(request, tmp_path):
    """The path or URL of a database that has no tables yet."""
    if request.param == "sqlite":
        yield str(tmp_path / "foursquare.db")
        return
    import asyncpg

    name = f"test_{uuid.uuid4().hex}"
    server = await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
async def database(database_target):
    opened = await open_database(database_target)
    yield opened
    await opened.close()
