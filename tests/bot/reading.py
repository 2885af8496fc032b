"""Reads a message as a player would."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def _parts(shown):
    return list(walk(getattr(shown, "response", shown).components))


def text(shown):
    texts = [part["content"] for part in _parts(shown) if part["type"] == 10]
    return "\n".join(texts) or getattr(shown, "response", shown).content


def buttons(shown):
    return {part["label"]: part for part in _parts(shown) if part["type"] == 2}


def enabled(shown):
    return [label for label, part in buttons(shown).items() if not part.get("disabled")]


def menus(shown):
    """Each menu by the name of its action."""
    return {part["custom_id"].split(":")[1]: part for part in _parts(shown) if part["type"] in (3, 5, 8)}


def alt_texts(shown):
    return [item["description"] for part in _parts(shown) if part["type"] == 12 for item in part["items"]]
