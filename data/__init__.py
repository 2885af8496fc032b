"""Tables, migrations and queries. Everything handed out is a plain typed record."""

from data.connect import open_database
from data.database import Database, DatabaseFault, Session, UnusableDatabase

__all__ = ["Database", "DatabaseFault", "Session", "UnusableDatabase", "open_database"]
