"""Tables, migrations and queries. Everything handed out is a plain typed record."""

from data.backends.database import Database, DatabaseFault, Session, UnusableDatabase
from data.opening import open_database

__all__ = ["Database", "DatabaseFault", "Session", "UnusableDatabase", "open_database"]
