"""The buttons and the words that go with one page of a long list."""

from collections.abc import Callable

from bot.chat.screens.parts import Component, button, row, small
from bot.core.paging import Paging
from bot.locales import Words


def page_buttons(t: Words, paging: Paging, custom_id: Callable[[int], str]) -> Component | None:
    """A row that leads to the pages on either side. `custom_id` gives the ID that opens a page by its number."""
    return row(
        button(t("Previous"), custom_id(paging.number - 1)) if paging.number else None,
        button(t("Next"), custom_id(paging.number + 1)) if paging.number + 1 < paging.pages else None,
    )


def page_number(t: Words, paging: Paging) -> str | None:
    """A line that says which page this is, or None for a list of one page."""
    if paging.pages == 1:
        return None
    return small(t("Page {number} of {pages}.", number=paging.number + 1, pages=paging.pages))
