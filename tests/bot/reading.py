"""Reads a message as a player would."""

import re


def as_read(written):
    """Text with each clickable command as the source writes it."""
    return re.sub(r"</([a-z ]+):\d+>", r"`/\1`", written)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def _parts(shown):
    return list(walk(getattr(shown, "response", shown).components))


def text(shown):
    texts = [part["content"] for part in _parts(shown) if part["type"] == 10]
    return as_read("\n".join(texts) or getattr(shown, "response", shown).content or "")


def name_of(button):
    """A button's label. A cell's button may have none, and then goes by the cell that ends its custom ID."""
    return button.get("label", "").replace("\u0336", "") or button["custom_id"].rpartition(":")[2]


def buttons(shown):
    return {name_of(part): part for part in _parts(shown) if part["type"] == 2}


def enabled(shown):
    return [label for label, part in buttons(shown).items() if not part.get("disabled")]


def menus(shown):
    """Each menu by the name of its action."""
    return {part["custom_id"].split(":")[1]: part for part in _parts(shown) if part["type"] in (3, 5, 8)}


def alt_texts(shown):
    return [item["description"] for part in _parts(shown) if part["type"] == 12 for item in part["items"]]


def spoken(shown):
    """What a screen reader says of the pictures."""
    return " ".join(alt_texts(shown))
