"""Bring the message catalogues up to date with the code: `python -m scripts.messages [new language]`."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.locales import FOLDER

_KEYWORDS = {"t": None, "translatable": None, "plural": (1, 2)}


def template() -> Catalog:
    """Every message in the code."""
    catalogue = Catalog()
    for _, _, message, _, _ in extract_from_dir(FOLDER.parent, keywords=_KEYWORDS):
        catalogue.add(message)
    return catalogue


def update(path: Path) -> int:
    """Add new messages to a catalogue and drop those that are gone. Returns how many lack a translation."""
    if path.exists():
        with path.open("rb") as source:
            catalogue = read_po(source, locale=path.stem)
    else:
        catalogue = Catalog(locale=path.stem, project="foursquare-bot", header_comment="", fuzzy=False)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, catalogue, width=120, no_location=True, ignore_obsolete=True)
    return sum(1 for message in catalogue if not (all(message.string) if message.pluralizable else message.string))


if __name__ == "__main__":
    for catalogue_path in {*FOLDER.glob("*.po"), *(FOLDER / f"{language}.po" for language in sys.argv[1:])}:
        print(f"{catalogue_path.name}: {update(catalogue_path)} to translate")
