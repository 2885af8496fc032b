"""A result in, a Discord message out. Nothing here touches storage."""
