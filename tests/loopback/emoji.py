"""The application's own emoji."""


class Emoji:
    def __init__(self) -> None:
        self.routes = []
