"""SQLite and PostgreSQL behind one interface, and the statements that run on both."""
