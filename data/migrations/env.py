"""Alembic runs this with the connection, and the open transaction, that `data.upkeep.migrate` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
