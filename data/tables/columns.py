"""What every table is made with."""

from sqlalchemy import BigInteger, Index, Integer, MetaData, text

metadata = MetaData()

# SQLite's INTEGER has 64 bits too, and only that spelling makes a primary key the row's own address.
ID = BigInteger().with_variant(Integer(), "sqlite")


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))
