"""The schema lists every table by itself, so that no deletion, export or copy depends on what else was imported."""

import re
from pathlib import Path

from alembic.script import ScriptDirectory

from data import schema
from data.upkeep.checkup import MIGRATIONS, formats


def test_every_module_that_defines_a_table_is_listed():
    checkout = Path(schema.__file__).parents[1]
    sources = (path for package in ("data", "bot") for path in (checkout / package).rglob("*.py"))
    defining = {
        path
        for path in sources
        if "migrations" not in path.parts and re.search(r"\bTable\(\s*\"", path.read_text("utf-8"))
    }
    listed = re.findall(r"^import ([\w.]+)", Path(schema.__file__).read_text("utf-8"), re.MULTILINE)
    assert defining == {checkout / f"{name.replace('.', '/')}.py" for name in listed}


def test_the_files_of_the_migrations_are_named_as_alembic_orders_them():
    chain = [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]
    assert tuple(reversed(chain)) == formats()
