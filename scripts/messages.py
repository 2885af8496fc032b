"""Bring the catalogues up to date with the code, and say what each lacks: `python -m scripts.messages`."""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.chat.routing import COMMANDS
from bot.features import load_features
from bot.locales import AT_START, FOLDER

TEMPLATE = FOLDER / "messages.pot"
_NOTE = "# Translators:"
# By the function that a message is passed to: what it is then, and Discord's limit for that.
_USES = {"button": ("A button. Keep it as short as the English.", 80), "Form": ("In a form.", 45)}
_PLACEHOLDERS = {
    "when": "{when} is a moment that Discord words itself, as “in 2 hours” or “3 days ago”.",
    "cell": "{cell} is a cell's name, such as E4.",
    "cells": "{cells} is a list of one or more cells.",
    "card": "{card} is a card, such as 7♠.",
    "day": "{day} is a daily's number.",
    "length": "{length} is a duration, such as “10 minutes”.",
    "channel": "{channel} is a link to a channel, such as #games.",
    "name": "{name} is a player's name, of unknown gender.",
    "names": "{names} is a list of players.",
    "typed": "{typed} is what the player typed.",
}


def placeholders(text: str) -> list[str]:
    return sorted({name for _, name, _, _ in Formatter().parse(text) if name is not None})


def _called(call: ast.Call) -> str | None:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _messages_in(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    lines, calls = source.splitlines(), [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    passed_to = {argument: _called(call) for call in calls for argument in call.args}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = {"t": 1, "translatable": 1, "plural": 2, "in_context": 2}.get(_called(call) or "", 0)
        texts = [argument.value for argument in call.args[:count] if isinstance(argument, ast.Constant)]
        if not count or len(texts) < count:
            continue
        context = texts.pop(0) if _called(call) == "in_context" else None
        above = lines[call.lineno - 2].strip()
        notes = [above.removeprefix(_NOTE).strip()] if above.startswith(_NOTE) else []
        notes += [_PLACEHOLDERS[name] for name in placeholders(texts[-1]) if name in _PLACEHOLDERS]
        use, limit = _USES.get(passed_to.get(call) or "", (None, None))
        yield Message(
            tuple(texts) if len(texts) > 1 else texts[0],
            context=context,
            locations=[(path.relative_to(FOLDER.parent).as_posix(), None)],
            auto_comments=[*notes, use] if use else notes,
            flags=[f"max-length:{limit}"] if limit else [],
        )


def _descriptions() -> Iterator[str]:
    load_features()
    for top in COMMANDS:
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
    catalogue.add("English", auto_comments=[AT_START])
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source)


def _write(path: Path, catalogue: Catalog) -> None:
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
