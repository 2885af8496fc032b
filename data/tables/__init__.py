"""The tables as they are today, in a module for each subject. A test holds them to the migrations.

Times are milliseconds since 1970, UTC. A day is a daily's number. A place is a server, or the channel of a DM.
"""

from importlib import import_module
from pkgutil import iter_modules

from data.tables.columns import metadata

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["metadata"]
