"""Which database, or which system, a test needs."""

import sys

import pytest

from tests.conftest import POSTGRES

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def postgres_only(test):
    """Makes `database_target` PostgreSQL alone."""
    needs_server = pytest.mark.skipif(not POSTGRES, reason="needs FOURSQUARE_TEST_POSTGRES")
    return needs_server(pytest.mark.parametrize("database_target", ["postgres"], indirect=True)(test))
