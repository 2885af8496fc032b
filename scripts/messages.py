"""Bring the catalogues up to date with the code, and say what each lacks: `python -m scripts.messages`."""

import argparse
import ast
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.features import FEATURES
from bot.locales import AT_START, FOLDER

TEMPLATE = FOLDER / "messages.pot"
_NOTE = "# Translators:"
# By the function that a message is passed to: what it is then, and Discord's limit for that.
_BUTTON, _MENU = ("A button. Keep it as short as the English.", 80), ("In a menu.", 100)
_USES = {
    "button": _BUTTON,
    "switch": ("The name of a switch, on a button.", 60),
    "Form": ("In a form.", 45),
    "menu": _MENU,
    "channel_menu": _MENU,
    "user_menu": _MENU,
    "language_menu": _MENU,
    "_results_menu": _MENU,
}
# Each note must hold for every message that has the placeholder.
_PLACEHOLDERS = {
    "average": "{average} is the player's average score, such as 14.5.",
    "best": "{best} is the cell that the coach prefers, such as E4.",
    "card": "{card} is a card, such as 7♠.",
    "cards": "{cards} is a list of cards.",
    "cell": "{cell} is a cell's name, such as E4.",
    "cells": "{cells} is a list of one or more cells' names, which also stand for the piles on them.",
    "channel": "{channel} becomes a link to a channel, such as #games.",
    "channels": "{channels} is a list of one or more links to channels.",
    "code": "{code} is the code that names a deal.",
    "count": "{count} is any number, so no word may have to agree with it.",
    "date": "{date} is a date.",
    "day": "{day} is a daily's number.",
    "down": "{down} stands for face-down piles: their number, or a list of their cells.",
    "game": "{game} is a game's name, result and date.",
    "height": "{height} is the number of cards in a pile: 2 or 3.",
    "length": "{length} is a duration in the nominative, such as “1 minute” or “10 minutes”.",
    "limit": "{limit} is a number. Word it so that no noun has to agree with it.",
    "moves": "{moves} is a list of moves, in cells' names.",
    "name": "{name} is the name of a player, a server or a group, of unknown gender.",
    "names": "{names} is a list of one or more players.",
    "opponent": "{opponent} is a player's name, of unknown gender.",
    "par": "{par} is the coach's score on that daily.",
    "permissions": "{permissions} is a list of Discord's names for permissions.",
    "ranks": "{ranks} is a list of cards' ranks.",
    "rate": "{rate} is a percentage, with its sign.",
    "round": "{round} is a round's number.",
    "score": "{score} is a score, as a bare number.",
    "share": "{share} is a percentage, with its sign.",
    "time": "{time} is a time of day, which may come with its date.",
    "times": "{times} is a round number, 100 or more.",
    "typed": "{typed} is what the player typed.",
    "when": "{when} is a moment that Discord words itself, as “in 2 hours” or “3 days ago”.",
    "zone": "{zone} is a time zone, such as Europe/Paris.",
}
# Labels are too short to explain themselves, and many stand in several files or several on one line.
_LABELS = {
    "Goes one step through pages, moves or lessons, so it must agree with no noun.": ("Previous", "Next"),
    "Returns to the screen before.": ("Back",),
    "Shows a moving picture of a finished game. It must not suggest playing again.": ("Watch replay",),
    "Lists the bot's slash commands. It shares a narrow row with two other buttons.": ("Commands",),
    "A noun: the coach's analysis of a finished game.": ("Review",),
    "A noun: a kind of game.": ("Game", "Free game", "Practice", "Duel", "Race"),
    "“Deal” is a noun: one order of the cards.": ("Deal code {code}",),
    "How a game stands, in a list.": ("unfinished", "abandoned", "lost", "resigned", "expired", "lost by hint or undo"),
    "Of a face-down pile, for a screen reader. {rank} is A or a number from 2 to 10.": ("{rank} face down",),
    "Counts face-down piles. {limit} is 4.": ("{down} face down (limit {limit})",),
    "The highest score that this game can still reach.": ("best possible {score}",),
    "The highest level of puzzle that the player has reached.": ("best {level}",),
    "Counts puzzles.": ("{n} solved",),
    "A last line under a list of players.": ("and {count} more",),
    "Discord's own name for this permission.": ("View Channel", "Send Messages", "Send Messages in Threads", "Connect"),
    "A page of the server's settings, on a button. Results are the day's table.": ("Results", "Players", "General"),
    "“It” is the day's table of results.": (
        "Turn it on",
        "Turn it off",
        "Post it every day in…",
        "It is paused until someone plays.",
        "It is posted every day at {time}. The next comes {when}.",
        "It goes where the day’s first `/daily` is played, in a channel that every player can read.",
    ),
    "The time of day at which the table is posted.": ("Post time",),
    "About a season.": ("It ended on {date}, and the next season began.",),
    "Keeps the player's data.": ("Keep it",),
    "Starts a race or a season.": ("Start",),
    "Ends the channel's game.": ("End",),
    "Leaves a game or a race.": ("Leave",),
    "Withdraws a challenge.": ("Withdraw",),
    "Shows the board to this voter alone.": ("My view",),
    "Of a daily, a duel or a round.": ("closes {when}", "Closes {when}"),
    "The best game of that daily.": ("Best of #{day}",),
    "Go on with that unfinished daily.": ("Finish #{day}",),
    "The best series of moves for a deal.": ("Best moves", "Best moves of #{day}"),
    "Go through the moves one by one.": ("Step through",),
    "A heading over finished games.": ("### Finished",),
    "A lesson's title.": ("Start a pile", "High and low", "Empty cells", "The last cards"),
    "A look of the cards. The town deck has pictures of buildings.": ("Classic deck", "Town deck"),
    "A ranking, by average, by dailies' scores, by best score or by streak.": ("Average", "Daily", "Best", "Streak"),
    "A ranking, by the sum of those games' scores.": ("Last 10 free games",),
    "A spreadsheet's column. Rank is the position in the ranking.": ("Rank", "Name", "Days", "Games", "Wins"),
    "Past tense, in a shared result, by a player of unknown gender.": ("🎯 Beat my average", "💡 Beat the coach"),
    "Past tense. It explains an emoji beside players' names.": ("Beat the coach", "Beat their average"),
    "{rank} is a position in a ranking, as a plain number, among {players} players.": (
        "Rank {rank} of {players}",
        "🏁 Rank **{rank}** of {players}",
        "🏁 Rank **{rank}** of {players} so far",
    ),
    "This player is the first to finish the daily.": ("First to finish",),
    "A button for the best game of that round.": ("Best of round {round}",),
    "This racer has no finished game that counts.": ("no result",),
    "Resumes a repeating race.": ("Resume",),
    "About a season of a repeating race. {points} is a list.": ("Your points by race: {points}",),
    "The name of a role in Discord.": ("Foursquare champion",),
}
_MEANINGS = {label: meaning for meaning, labels in _LABELS.items() for label in labels}


def placeholders(text: str) -> list[str]:
    return sorted({name for _, name, _, _ in Formatter().parse(text) if name is not None})


def _called(call: ast.Call) -> str | None:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _uses(tree: ast.AST) -> dict[ast.AST, tuple[str, int]]:
    """What each expression is part of: a call that has a limit, or a button's `label`. The innermost counts."""
    uses: dict[ast.AST, tuple[str, int]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (use := _USES.get(_called(node) or "")):
            uses |= dict.fromkeys(ast.walk(node), use)
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == "label":
            uses |= dict.fromkeys(ast.walk(node), _BUTTON)
    return uses


def _texts(argument: ast.expr) -> list[str]:
    """A literal, or both sides of a choice between literals."""
    if isinstance(argument, ast.IfExp):
        return _texts(argument.body) + _texts(argument.orelse)
    return [str(argument.value)] if isinstance(argument, ast.Constant) else []


def _messages_in(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    lines, tree = source.splitlines(), ast.parse(source)
    uses, calls = _uses(tree), [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = {"t": 1, "translatable": 1, "plural": 2, "in_context": 2}.get(_called(call) or "", 0)
        if not 0 < count <= len(call.args):
            continue
        above = lines[call.lineno - 2].strip()
        use, limit = uses.get(call, (None, None))
        for texts in product(*map(_texts, call.args[:count])):
            context, texts = (texts[0], texts[1:]) if _called(call) == "in_context" else (None, texts)
            notes = [above.removeprefix(_NOTE).strip() if above.startswith(_NOTE) else _MEANINGS.get(texts[-1])]
            notes += [*map(_PLACEHOLDERS.get, placeholders(texts[-1])), use]
            yield Message(
                texts if len(texts) > 1 else texts[0],
                context=context,
                locations=[(path.relative_to(FOLDER.parent).as_posix(), None)],
                auto_comments=list(filter(None, notes)),
                flags=[f"max-length:{limit}"] if limit else [],
            )


def _descriptions() -> Iterator[str]:
    for top in (command for feature in FEATURES for command in feature.commands):
        for command in [top, *getattr(top, "commands", ())]:
            yield command.description
            for option in command.parameters if isinstance(command, app_commands.Command) else ():
                yield from (option.description, *(choice.name for choice in option.choices))


def template() -> Catalog:
    """Every message in the code."""
    catalogue = Catalog(project="foursquare-bot", header_comment="", fuzzy=False)
    for path in sorted(FOLDER.parent.rglob("*.py")):
        for message in _messages_in(path):
            catalogue[message.id] = message
    for text in _descriptions():
        catalogue.add(text, auto_comments=[f"In Discord's list of commands. {AT_START}"], flags=["max-length:100"])
    for entry in (entry for feature in FEATURES for entry in feature.member_menu):
        catalogue.add(entry.name, auto_comments=[f"In the menu on a member. {AT_START}"], flags=["max-length:32"])
    catalogue.add("English", auto_comments=[AT_START])
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source)


def _write(path: Path, catalogue: Catalog) -> None:
    # Babel would put made-up addresses here.
    catalogue.msgid_bugs_address = catalogue.language_team = ""
    with path.open("wb") as target:
        # Unwrapped, so that a comment stays on one line and a changed sentence is one changed line.
        write_po(target, catalogue, width=10_000, ignore_obsolete=True, include_lineno=False)


def lacking(catalogue: Catalog) -> list[Message]:
    def is_whole(message: Message) -> bool:
        return not message.fuzzy and all(message.string if message.pluralizable else [message.string])

    return [message for message in catalogue if message.id and not is_whole(message)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", help="Discord's code for a language to add, with _ for its -")
    parser.add_argument("--list", action="store_true", help="print each message that lacks a translation")
    options, messages = parser.parse_args(), template()
    if TEMPLATE.exists():
        messages.creation_date = read(TEMPLATE).creation_date
    _write(TEMPLATE, messages)
    print(f"{TEMPLATE.name}: {len(messages)} messages")
    for label in _MEANINGS:
        if label not in messages:
            print(f"    A note in this script is for a message that is gone: {label}")
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{language}.po" for language in options.new)}):
        blank = Catalog(locale=path.stem, project="foursquare-bot", header_comment="", fuzzy=False)
        catalogue = read(path) if path.exists() else blank
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        _write(path, catalogue)
        print(f"{path.name}: {len(lacking(catalogue))} of {len(catalogue)} to translate")
        for message in lacking(catalogue) if options.list else ():
            print(f"    {message.id}")


if __name__ == "__main__":
    main()
