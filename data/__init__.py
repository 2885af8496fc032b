"""Tables, migrations and queries. Everything handed out is a plain typed record."""

from data.backends.database import EVERYTHING, Database, DatabaseFault, UnusableDatabase
from data.backends.session import Session
from data.opening import open_database

__all__ = ["EVERYTHING", "Database", "DatabaseFault", "Session", "UnusableDatabase", "open_database"]
