"""Tables, migrations and queries. Everything handed out is a plain typed record."""

from data.connect import open_database
from data.database import Database, Session, UnusableDatabase

__all__ = ["Database", "Session", "UnusableDatabase", "open_database"]
