"""Opening DMs."""


class DirectMessages:
    def __init__(self) -> None:
        self.routes = []
