"""The doctor's checks. Each returns its finding, or raises a fault that says what to do."""


class Caution(str):
    """A finding that stops no game, but that the host should read."""
