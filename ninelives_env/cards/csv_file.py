"""Cards as a spreadsheet saves them: one card or setting a row, with effects in the notation."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ninecommon.card_loader import Entry, named
from ninecommon.files import read_plain_text
from ninecommon.validation import (
    CURLY_QUOTED,
    Problems,
    keys_of,
    name_key,
    quote,
    unknown,
    word_key,
)
from ninecommon.yaml_file import MAX_BYTES

from ..engine.constants import MAX_CARDS
from .card_faults import read_model
from .csv_table import find_headings, table_rows
from .headings import SETTING, TEXT, Headings, are_headings
from .notation import MAX_CELL_LENGTH
from .schema import EFFECTS, CardFile, Settings
from .workbook import DATE, NOT_CALCULATED, read_workbook

# Where a table is, the number of rows above its headings, and its numbered rows.
_Table = tuple[str, int, Callable[[], Iterable[tuple[int, list[str]]]]]

_WORKBOOKS = (".xlsx", ".xlsm")
_NO_HEADINGS = "found no row of headings, such as `name,type,cost`"
_ENTRIES = {"triggers": "trigger", "options": "option"}
_SUMS = ("total", "totals", "sum", "average")
_PLAIN_FIELDS = {"name", "class", "type", "cost", "attack", "health", "tags", "token"}
_LOST_CELLS = {
    DATE: "the spreadsheet took it for a date or a time; type ' before it",
    NOT_CALCULATED: "the formula has no saved value; open the file in a spreadsheet and save it",
    **dict.fromkeys(
        ("#NAME?", "#REF!", "#VALUE!", "#ERROR!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"),
        "the spreadsheet shows a formula's error here; if it is text, type ' before it",
    ),
}
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?(?:[eE]\+?\d\d?)?")
# What a spreadsheet would take for a formula, a number, a date or a truth value, and what we
# would take for a comment or a quotation.
_NOT_TEXT = re.compile(
    r"(?:[=+\-@'#\uff1d\uff0b\uff0d\uff20]|//|```).*|\d[\d .,:/%e+-]*|true|false|"
    + CURLY_QUOTED.pattern,
    re.IGNORECASE | re.DOTALL,
)


def as_text_cell(name: str) -> str:
    """With the apostrophe that keeps it text in a spreadsheet, if it needs one."""
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name


def _name_in(cell: str) -> str:
    if CURLY_QUOTED.fullmatch(cell):
        return cell[1:-1]
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]) else cell


def _in_sheet_terms(reason: str) -> str:
    """`cast[0].else[1].to: ...` as `cast, step 1, else, step 2: to: ...`."""
    match = re.match(r"(\w+\[\d+\](?:[\w.]*\[\d+\])*)(?:\.|: )", reason)
    if not match:
        return reason
    places = []
    for name, index in re.findall(r"(\w*)\[(\d+)\]", match[1]):
        entry = f"{_ENTRIES.get(name, 'step')} {int(index) + 1}"
        places += [name] * (name not in ("", "steps", "options"))
        places += [entry] * (name not in ("keywords", "tags", "items"))
    return f"{', '.join(places)}: {reason[match.end() :]}"


def _plain(column: str, cell: str, fault: Callable[[str], None]) -> str:
    """A word as it is, and a whole number without the cell's number format."""
    cell = unicodedata.normalize("NFKC", cell).removesuffix(".")
    if not _NUMBER.fullmatch(cell):
        return cell
    number = float(cell.replace(",", "."))
    if number and re.search(r"[.,]000$", cell):
        fault(f"{column}: {cell!r} could mean {number:.0f} or {number:.0f}000; write one of them")
    return str(int(number)) if number.is_integer() else cell


def _card(cells: dict[str, str], fault: Callable[[str], None]) -> dict[str, Any]:
    card: dict[str, Any] = {}
    for column, cell in cells.items():
        if len(cell) > MAX_CELL_LENGTH:
            fault(f"{column}: longer than the limit of {MAX_CELL_LENGTH:,} characters")
        elif cell in _LOST_CELLS:
            fault(f"{column}: {_LOST_CELLS[cell]}")
        elif column == "name":
            card[column] = _name_in(cell)
            if re.match(r"#\D", cell):
                fault("name: put a space after # to leave the row out, or ' before it to keep it")
        elif column == "value":
            fault(f"value: only a row of type {SETTING!r} has one")
        elif column in (*EFFECTS, "triggers", "keywords"):
            card[column] = cell
        elif column in ("tags", "when", "cheaper_if", "needs") or cell.startswith("'"):
            card[column] = _name_in(cell)
        else:
            card[column] = _plain(column, cell, fault)
    if word_key(card.get("type")) != "minion":
        card = {k: v for k, v in card.items() if k not in ("attack", "health") or v != "0"}
    return card


def _setting(
    cells: dict[str, str], seen: set[str], fault: Callable[[str], None]
) -> Settings | None:
    key, known = word_key(cells.get("name", "")), (*keys_of(Settings), "version")
    for column in sorted(cells.keys() - {"name", "type", "value"}):
        fault(f"{column}: does not belong on a setting, whose number goes under 'value'")
    if not key:
        fault("name: is missing")
    elif key not in known:
        fault(f"name: {unknown('setting', cells['name'], known)}")
    elif key in seen:
        fault("name: an earlier row has this setting")
    elif "value" not in cells:
        fault("value: is missing, and a setting needs it")
    else:
        seen.add(key)
        value = _name_in(cells["value"])
        setting = {key: value if key == "items" else _plain("value", value, fault)}
        if key != "version":
            return read_model(Settings, setting, fault)
        read_model(CardFile, setting, fault)
    return None


def is_table(path: Path) -> bool:
    """Spreadsheets save tab-separated text as `.txt`, which may also be YAML."""
    suffix = path.suffix.lower()
    if suffix == ".txt":
        return find_headings(read_plain_text(path, MAX_BYTES)[0], are_headings) is not None
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise ValueError(f"{path}: is not read; save it as .xlsx, or save the sheet as CSV")
    return suffix in (".csv", ".tsv", *_WORKBOOKS)


def _csv_table(path: Path) -> _Table:
    text, encoding = read_plain_text(path, MAX_BYTES)
    found = find_headings(text, are_headings)
    if not found:
        raise ValueError(f"{path}: {_NO_HEADINGS}")
    if not encoding.startswith("utf") and not text.isascii():
        # The bytes of a few letters fit either code page, so the guess must be seen.
        words = (word for word in re.split(r'[\s,;|"]+', text) if not word.isascii())
        guess = f"read as {encoding}, which gives {', '.join(map(quote, islice(words, 3)))}"
        advice = 'if that is wrong, save it as "CSV UTF-8" or .xlsx'
        warnings.warn(f"{path}: {guess}; {advice}", UnicodeWarning, stacklevel=1)
    return str(path), found[0], partial(table_rows, path, text, *found)


def _workbook_tables(path: Path, notes: list[str]) -> list[_Table]:
    tables: list[_Table] = []
    for sheet in read_workbook(path):
        place = f"{path}: sheet {quote(sheet.name)}"
        above = next((i for i, row in enumerate(sheet.rows.values()) if are_headings(row)), None)
        if sheet.name.startswith("#") or not sheet.rows:
            continue
        if sheet.is_hidden or above is None:
            reason = "it is hidden" if sheet.is_hidden else _NO_HEADINGS
            notes.append(f"{place} is not read: {reason}")
        else:
            tables.append((place, above, sheet.rows.items))
    if not tables:
        raise ValueError(f"{path}: {_NO_HEADINGS}, on any sheet that is shown")
    return tables


def _filled_rows(table: _Table, problems: Problems) -> Iterator[tuple[str, dict[str, str]]]:
    """The place and the cells of each card or setting."""
    source, above, rows = table[0], table[1], iter(table[2]())
    *titles, (number, first) = islice(rows, above + 1)
    headings = Headings(first, partial(problems.add, f"{source}: row {number}"))
    if missing := sorted({"name", "type"} - set(headings.columns.values())):
        raise ValueError(f"{source}: row {number}: no column is headed {missing[0]!r}")
    for number, row in titles:
        if headings.is_entry(row) and not headings.is_comment(row):
            problems.add(f"{source}: row {number}", "is above the headings; move it below them")
    for number, row in rows:
        place = f"{source}: row {number}"
        if row != first and not headings.is_comment(row):
            cells = headings.cells(row, partial(problems.add, place))
            if cells.keys() - {TEXT}:
                yield named(place, _name_in(cells.get("name", ""))), cells


def _card_names(table: _Table) -> Iterator[str]:
    """A look ahead. Whatever is wrong with the table is told when its rows are read."""
    rows = (row for _, row in islice(table[2](), table[1], None))
    with suppress(ValueError):
        columns = Headings(next(rows, ["name"]), lambda _: None).columns
        index = next((index for index, column in columns.items() if column == "name"), 0)
        yield from (name_key(_name_in(row[index])) for row in rows if index < len(row))


def table_entries(path: Path, problems: Problems, names: set[str]) -> Iterator[Entry | Settings]:
    """`names` gains the keys of all the file's card names before the first entry comes."""
    is_workbook = path.suffix.lower() in _WORKBOOKS
    tables = _workbook_tables(path, problems.notes) if is_workbook else [_csv_table(path)]
    names.update(name for table in tables for name in _card_names(table))
    settings: set[str] = set()
    count = 0
    for place, cells in (row for table in tables for row in _filled_rows(table, problems)):
        fault, text = partial(problems.add, place), cells.pop(TEXT, "")
        if word_key(cells.get("type")) == SETTING:
            yield _setting(cells, settings, fault) or Settings()
        elif "type" not in cells and word_key(cells.get("name")).strip(":") in _SUMS:
            continue
        elif cells.keys() == {"name"}:
            fault("type: is missing; if this row is a heading or a remark, start it with #")
        elif (count := count + 1) > MAX_CARDS:
            raise ValueError(f"{path}: cards: more than the limit of {MAX_CARDS:,}")
        else:
            if text and cells.keys() <= _PLAIN_FIELDS:
                reason = "the card has no effect or keyword, and text changes no rules"
                problems.notes.append(f"{place}: its text says {quote(text)}, but {reason}")
            yield Entry(place, _card(cells, fault), reword=_in_sheet_terms)
