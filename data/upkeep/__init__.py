"""The host's work on a whole database: migrating, backing up, copying and checking."""
