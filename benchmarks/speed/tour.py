"""Finds every kind of button by tapping: each new one that a screen shows is reached again by a new player."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bot.features import FEATURES
from tests.loopback import Discord, Exchange, Message, Place, Player, payloads
from tests.loopback.payloads import Json
from tests.samples import shortest

WIN = shortest("won")
OTHER = "another player"
_BUTTON, _MENU, _MEMBER_MENU, _CHANNEL_MENU = 2, 3, 5, 8
_RED = 4


class Step(NamedTuple):
    """A command with its options, a custom ID's action, or one of two ways to play a board.

    "finish" plays it to its end, and "blunder" plays until a cell would lose, and taps that cell.
    """

    name: str
    options: tuple[tuple[str, Any], ...] = ()
    by_other: bool = False
    typed: str = ""
    """What to type if the step opens a form, in place of the form's own example."""

    def __str__(self) -> str:
        return " ".join([self.name, *(f"{option}:{value}" for option, value in self.options)])


Route = tuple[Step, ...]
Timed = Callable[[str, Awaitable[Exchange]], Awaitable[Exchange]]


def _command(name: str, **options: Any) -> Step:
    return Step(f"/{name}", tuple(options.items()))


def _detours() -> Iterator[Route]:
    """The routes to the questions that follow unclear input or a second thought, and to other rare screens."""
    practice, race, longer = _command("play", deal=WIN["code"]), _command("race"), _command("race", rounds=2)
    yield practice, _command("play", deal=shortest("stuck")["code"])
    yield practice, Step("blunder")
    yield _command("play"), Step("place"), Step("undo"), Step("undo!")
    yield practice, Step("finish"), Step("review"), Step("moves"), Step("line")
    yield _command("daily", date="3/4"), Step("past")
    yield _command("daily", date="3/4", best_line=True), Step("dailyline")
    yield (_command("leaderboard", date="3/4"),)
    yield _command("settings"), Step("remind"), Step("remindzone?", typed="Lisbn")
    yield (_command("race", start="whenever"),)
    yield race, longer, race
    begun = Step("racejoin", by_other=True), Step("racestart"), Step("raceplay")
    yield race, *begun, Step("raceoff")
    yield longer, *begun, Step("finish"), Step("raceplay", by_other=True), Step("finish", by_other=True)
    yield race, *begun, _command("history")


def _starts() -> Iterator[Route]:
    """Every command, and the options and earlier steps that make it do more. The admin's routes come last."""
    play, practice, finish = _command("play"), _command("play", deal=WIN["code"]), Step("finish")
    # The day's table is posted only once, in the channel of the first result.
    yield _command("daily"), finish, Step("ontable")
    for before in (play, practice, _command("daily"), _command("puzzle"), _command("tutorial")):
        yield from ((before,), (before, finish))
    yield from ((practice, _command("hint")), (play, _command("place", cell="E4")), (practice, play), (play, practice))
    yield from ((play, finish, _command(name)) for name in ("review", "history"))
    yield from ((_command("daily", date="10 days ago", best_line=line),) for line in (False, True))
    yield from ((_command("leaderboard", board=board),) for board in ("average", "streak", "form"))
    for board in ("daily", "best"):
        for period in ("today", "week", "month", "season", "all"):
            yield (_command("leaderboard", board=board, period=period),)
    yield from ((_command("duel", opponent=OTHER),), (_command("stats", player=OTHER),))
    yield _command("duel"), Step("accept", by_other=True), Step("finish", by_other=True), Step("duelplay"), finish
    racing = _command("race"), Step("racejoin", by_other=True), Step("racestart"), Step("raceplay")
    yield from (
        racing[:2],
        racing[:3],
        (*racing, finish, Step("raceplay", by_other=True), Step("finish", by_other=True)),
    )
    yield from ((_command("race", start="21:00", repeat="weekly"),), (play, finish, _command("stats")))
    yield from _detours()
    commands = [
        each for feature in FEATURES for command in feature.commands for each in getattr(command, "commands", [command])
    ]
    for command in commands:
        if not any(option.required for option in command.parameters):
            yield (_command(command.qualified_name),)
        yield from (
            (Step("typing", ((command.name, option.name),)),) for option in command.parameters if option.autocomplete
        )
    yield from ((_command("server", **{option: OTHER}),) for option in ("hide", "show"))
    yield from ((_command("server", zone=zone),) for zone in ("Lisbn", "Lisbon"))


def _action(control: Json) -> str:
    return control["custom_id"].split(":")[1]


def _step(control: Json, *, by_other: bool = False) -> Step:
    """The words in a custom ID, such as the name of a page or a board, make it a kind of its own."""
    _, action, *arguments = control["custom_id"].split(":")
    words = tuple(("", each) for each in arguments if each.isalpha() and each.islower())
    return Step(action, words, by_other)


def _matches(step: Step, control: Json) -> bool:
    return _action(control) == step.name and (not step.options or _step(control).options == step.options)


def _controls(screen: Message) -> Iterator[Json]:
    return (part for part in screen.components() if "custom_id" in part and not part.get("disabled"))


class Visit:
    """Two players in a new channel, and the messages that each can see there."""

    def __init__(self, discord: Discord, player: Player, other: Player, timed: Timed) -> None:
        self._discord, self._timed = discord, timed
        self._channel = Place(payloads.snowflake(), player.place.server_id)
        self._players = [replace(each, place=self._channel) for each in (player, other)]
        self._exchanges: list[tuple[bool, Exchange]] = []

    def screens(self, by_other: bool) -> list[Message]:
        """The messages that a player sees, their latest answer first."""
        own = [reply for who, exchange in self._exchanges if who == by_other for reply in exchange.replies]
        public = [each for each in self._discord.messages.values() if each.channel_id == self._channel.channel_id]
        latest = {each.id: each for each in (*own, *public)}
        return [latest.pop(each.id) for each in (*reversed(own), *reversed(public)) if each.id in latest]

    async def _send(self, step: Step, name: str, sending: Awaitable[Exchange]) -> Exchange:
        exchange = await self._timed(name, sending)
        self._exchanges.append((step.by_other, exchange))
        return exchange

    async def take(self, step: Step) -> None:
        """Take a step, or skip it if its button is not there."""
        player, other = self._players[step.by_other], self._players[not step.by_other]
        if step.name == "typing":
            await self._send(step, str(step), player.send_typing(*step.options[0], "1"))
        elif step.name in ("finish", "blunder"):
            await self._finish(step, player)
        elif step.name.startswith("/"):
            options = {name: other if value == OTHER else value for name, value in step.options}
            await self._send(step, str(step), player.send_command(step.name[1:], **options))
        else:
            # The button may be on a post that is still on its way.
            for _ in range(50):
                for screen in self.screens(step.by_other):
                    if found := [control for control in _controls(screen) if _matches(step, control)]:
                        await self._use(step, player, other, screen, found[-1])
                        return
                await asyncio.sleep(0.02)

    async def _finish(self, step: Step, player: Player) -> None:
        winning = step.name == "finish" and self._exchanges and WIN["code"] in self.screens(step.by_other)[0].text
        turns = iter(WIN["turns"])
        while cells := (board := self.screens(step.by_other)[0]).safe_cells:
            red = [name for name, each in board.buttons.items() if each["style"] == _RED and step.name == "blunder"]
            cell = red[0] if red else next(turns)["cell"] if winning else cells[len(self._exchanges) % len(cells)]
            await self._send(step, _action(board.buttons[cell]), player.send_click(board, cell))
            if red:
                return

    async def _use(self, step: Step, player: Player, other: Player, screen: Message, control: Json) -> None:
        data: Json = {"component_type": control["type"], "custom_id": control["custom_id"]}
        if control["type"] == _MENU:
            data["values"] = [[option for option in control["options"] if not option.get("default")][-1]["value"]]
        elif control["type"] == _MEMBER_MENU:
            data |= {"values": [str(other.id)], "resolved": {"users": {str(other.id): payloads.user(other.id, "Bo")}}}
        elif control["type"] == _CHANNEL_MENU:
            channel = self._channel.channel() | {"permissions": str(payloads.EVERYDAY)}
            data |= {"values": [channel["id"]], "resolved": {"channels": {channel["id"]: channel}}}
        elif control["type"] != _BUTTON:
            data["values"] = []
        exchange = await self._send(step, step.name, player._send(3, data, screen))
        if form := getattr(exchange, "form", None):
            example = step.typed or form["components"][0]["component"]["placeholder"]
            field = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": example}}
            filled = {"custom_id": form["custom_id"], "components": [field]}
            await self._send(step, _action(form), player._send(5, filled, screen))


async def tour(visit: Callable[[Route], Awaitable[Visit]]) -> None:
    """Have `visit` follow each starting route, and then a route to each kind of button that those lead to."""
    routes, found = list(_starts()), set()
    while routes:
        route = routes.pop(0)
        visited, further = await visit(route), []
        for by_other in (False, True):
            for screen in visited.screens(by_other):
                steps = {_step(control, by_other=by_other): None for control in _controls(screen)}
                further += [(*route, step) for step in steps if step not in found]
                found.update(steps)
        routes[:0] = further
