"""One folder for each feature. A feature imports only those before it in `FEATURES`."""

from importlib import import_module
from pkgutil import walk_packages

FEATURES = (
    "play",
    "coaching",
    "learning",
    "rankings",
    "daily",
    "champions",
    "day_table",
    "duels",
    "races",
    "together",
    "reminders",
    "account",
    "admin",
)


def load_features() -> None:
    """Import every module of every feature, which registers its commands, buttons, mode, jobs and listeners."""
    for name in FEATURES:
        feature = import_module(f"{__name__}.{name}")
        for module in walk_packages(feature.__path__, f"{feature.__name__}."):
            import_module(module.name)
