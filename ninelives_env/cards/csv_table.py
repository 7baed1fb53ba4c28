"""Finding the table in a CSV file: its delimiter, its headings and its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

MAX_ROWS = 50_000

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_HEAD_LENGTH = 100_000


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def find_headings(text: str, are_headings: Callable[[list[str]], bool]) -> tuple[int, str] | None:
    """The number of rows above the headings, and the delimiter."""
    sep_line = _SEP_LINE.match(text)
    head = text[sep_line.end() if sep_line else 0 : _HEAD_LENGTH]
    for delimiter in (sep_line[1] if sep_line else "") + _DELIMITERS:
        rows = csv.reader(_lines(head), delimiter=delimiter, skipinitialspace=True)
        for above, row in enumerate(rows):
            if are_headings(row):
                return above, delimiter
    return None


def table_rows(
    path: Path, text: str, above: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """The titles, the headings and each filled row below, numbered as in a spreadsheet."""
    sep_line = _SEP_LINE.match(text)
    lines = _lines(text[sep_line.end() if sep_line else 0 :])
    titles = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    yield from enumerate(islice(titles, above), 1)
    # Strict, as a quotation mark left open would swallow the cards below it.
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number, filled = above, 0
    try:
        for number, row in enumerate(rows, above + 1):
            filled += any(row)
            if filled > MAX_ROWS:
                raise ValueError(f"{path}: more than the limit of {MAX_ROWS:,} filled rows")
            if any(row):
                yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        advice = 'a cell that opens with " must end with one, and double any inside it'
        raise ValueError(f"{path}: row {number + 1}: {error}: {advice}") from None
