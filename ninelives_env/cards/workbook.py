"""The sheets of an `.xlsx` workbook, as the rows of text that their CSV would hold."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ninecommon.files import read_bytes

MAX_BYTES = 64_000_000  # with its pictures
MAX_GROWTH = 32_000_000  # bytes that unpacking adds, which pictures hardly do
MAX_CELLS = 3_000_000  # with the empty ones above and to the left of the others

# These stand for cells that hold no usable value, as a spreadsheet's own #REF! does.
DATE = "#DATE!"
NOT_CALCULATED = "#UNCALCULATED!"

_MERGED = re.compile(rb"mergeCell ref=\"([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\"")


@dataclass(frozen=True)
class Sheet:
    name: str
    is_hidden: bool
    rows: dict[int, list[str]]  # the filled ones, by number


class _TooLarge(Exception):
    pass


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that came to "" is marked as text.
        return NOT_CALCULATED if as_typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet shows 15 digits, and so hides the rounding of its formulas.
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


class _Reader:
    def __init__(self) -> None:
        self.cells = 0

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise _TooLarge(f"more than the limit of {MAX_CELLS:,} cells")

    def _fill_merged(self, sheet: Any, rows: dict[int, list[str]]) -> None:
        """A class that is merged down the side of some cards is the class of each."""
        from openpyxl.utils import range_boundaries

        with sheet._get_source() as source:  # a read-only sheet does not list them
            ranges = _MERGED.findall(source.read())
        for text in ranges:
            column, top, _, bottom = range_boundaries(text.decode())
            self._count(column * max(bottom - top, 1))
            for value in rows.get(top, [])[column - 1 : column]:
                for row in filter(None, map(rows.get, range(top + 1, bottom + 1))):
                    row += [""] * (column - len(row))
                    row[column - 1] = value

    def _sheet(self, values: Any, formulas: Any) -> Sheet:
        # The size that a sheet states may be too small, or a million empty rows.
        values.reset_dimensions()
        formulas.reset_dimensions()
        rows = {}
        for number, (cells, as_typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
            self._count(len(cells) + 1)
            if any(row := list(map(_text, cells, as_typed))):
                rows[number] = row
        self._fill_merged(values, rows)
        return Sheet(values.title, values.sheet_state != "visible", rows)

    def sheets(self, content: bytes) -> Iterator[Sheet]:
        import openpyxl  # slow to import

        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > len(content) + MAX_GROWTH:
            raise _TooLarge(f"unpacking it adds more than the limit of {MAX_GROWTH:,} bytes")
        values, formulas = (
            openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False
            ).worksheets
            for data_only in (True, False)
        )
        return map(self._sheet, values, formulas)


def read_workbook(path: Path) -> list[Sheet]:
    """A formula gives the value that was saved with it, and is never run."""
    content = read_bytes(path, MAX_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and lists that it skips
            return list(_Reader().sheets(content))
    except _TooLarge as error:
        raise ValueError(f"{path}: {error}") from None
    except ImportError:
        raise
    except Exception:  # a damaged file can raise any kind from zipfile or openpyxl
        advice = "save it again with no password, or save the sheet as CSV"
        raise ValueError(f"{path}: not a readable .xlsx workbook; {advice}") from None
