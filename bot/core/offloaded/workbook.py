"""Writes rows as an Excel workbook. A worker process runs this, since XlsxWriter would hold up clicks for seconds."""

import io
from collections.abc import Sequence

Rows = Sequence[Sequence[str | float | None]]


def workbook(rows: Rows) -> bytes:
    """The first row has the headings."""
    # Imported here, so that the bot's own process never pays for its memory.
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        # Left to itself, XlsxWriter makes a formula of `=1+1` or `{=1+1}`, and a link of a URL.
        sheet.add_write_handler(str, type(sheet).write_string)
        bold = book.add_format({"bold": True})
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row, None if number else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
