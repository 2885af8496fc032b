"""Which games count in which server, the totals that are kept of them, and the boards that are read from those."""
