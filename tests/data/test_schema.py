"""The schema lists every table by itself, so that no deletion, export or copy depends on what else was imported."""

import re
from pathlib import Path

from data import schema


def test_every_module_that_defines_a_table_is_listed():
    checkout = Path(schema.__file__).parents[1]
    sources = (path for package in ("data", "bot") for path in (checkout / package).rglob("*.py"))
    defining = {
        path
        for path in sources
        if "migrations" not in path.parts and re.search(r"\bTable\(\s*\"", path.read_text("utf-8"))
    }
    assert defining == {Path(module.__file__) for module in schema.MODULES}
