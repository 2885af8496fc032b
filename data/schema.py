"""The complete metadata, gathered by importing the module of each subject. A test compares it to the migrations."""

from importlib import import_module
from pkgutil import iter_modules

from data.columns import metadata

# These define no table, and some of them need the complete metadata themselves.
_NOT_SUBJECTS = {"backends", "migrations", "opening", "privacy", "schema", "upkeep"}


def _import_subjects(name: str) -> None:
    for module in iter_modules(getattr(import_module(name), "__path__", [])):
        if name != "data" or module.name not in _NOT_SUBJECTS:
            _import_subjects(f"{name}.{module.name}")


_import_subjects("data")

__all__ = ["metadata"]
