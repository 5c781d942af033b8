"""Lines of CSV as rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from host.packs.labels import bare
from host.storage.textfile import mistake

_NO_HEADINGS = 'there are several columns. Give them headings, such as "kind" and "text".'


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    typed: str

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_csv(path: Path) -> bool:
    return path.suffix.casefold() in (".csv", ".tsv")


def rows_in(lines: list[str], separator: str, path: Path) -> Iterator[Row]:
    """Without blank rows and comments."""
    lines = [*lines, ""]  # so that a quote left open on the last line runs over too
    reader = csv.reader((f"{line} " for line in lines), delimiter=separator, skipinitialspace=True)
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error as error:
            raise mistake(path, start + 1, "this row is far too long, or a quotation mark is never closed.") from error
        typed = " ".join(lines[start : reader.line_num])
        if reader.line_num > start + 1 and typed.count('"') % 2:  # it has swallowed the rows below
            raise mistake(path, start + 1, "a quotation mark is opened and never closed.")
        if any(map(bare, cells)) and not re.match(r"# |sep=", typed.lstrip('" ')):
            yield Row(start + 1, [cell.strip() for cell in cells], typed)


def one_column(lines: list[str], path: Path) -> list[str]:
    """A sheet with no kinds in it, as the lines of a list. The line numbers stay."""
    separator = max(",;\t", key=lambda mark: sum(bool(re.search(f"{mark}(?! )", line)) for line in lines))
    listed = [""] * len(lines)
    for row in rows_in(lines, separator, path):
        listed[row.line - 1] = one_text(row.cells, row, separator, path)
    return listed


def one_text(cells: list[str], row: Row, separator: str, path: Path) -> str:
    """Cells under no heading: one text, perhaps numbered, perhaps typed with commas in it and no quotes."""
    cells = [cell for cell in cells if bare(cell)]
    if len(cells) > 1 and cells[0].isdigit():
        cells = cells[1:]
    text = f"{separator} ".join(cells)
    if len(cells) > 1 and " ".join(text.split()) not in " ".join(row.typed.split()):
        raise mistake(path, row.line, _NO_HEADINGS)
    return text
