"""Servers' members and their roles."""


class Members:
    def __init__(self) -> None:
        self.routes = []
