"""Values that belong to the whole bot."""

from sqlalchemy import Column, Table, Text

from data.tables.columns import metadata

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
