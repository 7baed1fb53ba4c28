"""Cards as a spreadsheet saves them: one card or setting a row, with effects in the notation."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from ninecommon.validation import Problems, keys_of, quote, read_text, spelled, unknown, word_key
from ninecommon.yaml_file import MAX_BYTES

from ..engine.constants import MAX_CARDS
from ..engine.vocabulary import CardType
from .card_faults import read_model
from .card_source import Entry, named
from .csv_table import find_headings, table_rows
from .notation import read_steps, read_words
from .schema import EFFECTS, Card, CardFile, Settings

COLUMNS = (*keys_of(Card), "value")
SETTING = "setting"
MAX_CELL_LENGTH = 5000

_OTHER_HEADINGS = {
    **dict.fromkeys(("card", "card_name"), "name"),
    "card_type": "type",
    "atk": "attack",
    "hp": "health",
    "keyword": "keywords",
    **dict.fromkeys(("tag", "tribe", "tribes", "race", "races", "subtype", "subtypes"), "tags"),
    "farewell_gift": "farewell",
}
_REMARKS = re.compile(
    r"^#|(?<![a-z])(notes?|comments?|remarks?|flavou?r|art|artist|rarity|id)(?![a-z])"
)
_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "n/a"})
# A spreadsheet saves a tick box in its own language.
_TICKS = {
    **dict.fromkeys(("x", "\u2713", "\u2714", "wahr", "vrai", "verdadero", "истина"), "true"),
    **dict.fromkeys(("false", "no", "0", "falsch", "faux", "falso", "ложь"), ""),
}
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?(?:[eE]\+?\d\d?)?")
_SHEET_ERROR = r"#(?:NAME\?|REF!|VALUE!|ERROR!|DIV/0!|N/A)"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    rf"[=+\-@'\uff1d\uff0b\uff0d\uff20].*|\d[\d .,:/%e+-]*|true|false|{_SHEET_ERROR}",
    re.IGNORECASE | re.DOTALL,
)


def as_text_cell(name: str) -> str:
    """With the apostrophe that keeps it text in a spreadsheet, if it needs one."""
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name


def _name_in(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]) else cell


@lru_cache(maxsize=256)
def _column(heading: str) -> str | None:
    key = word_key(heading).strip(":?*_")
    return key if key in COLUMNS else _OTHER_HEADINGS.get(key)


def _is_heading(cell: str) -> bool:
    return _column(cell) is not None


def _in_sheet_terms(reason: str) -> str:
    """`cast[0].to: ...` as `cast, step 1: to: ...`."""
    match = re.match(r"(\w+)\[(\d+)\](?:\.|: )", reason)
    if not match:
        return reason
    step = f", step {int(match[2]) + 1}" if match[1] in EFFECTS else ""
    return f"{match[1]}{step}: {reason[match.end() :]}"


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
    def in_column(column: str, reason: str) -> None:
        fault(_in_sheet_terms(column + reason))

    card: dict[str, Any] = {}
    for column, cell in cells.items():
        if len(cell) > MAX_CELL_LENGTH:
            fault(f"{column}: longer than the limit of {MAX_CELL_LENGTH:,} characters")
        elif column == "name":
            card[column] = _name_in(cell)
            if re.fullmatch(_SHEET_ERROR, cell):
                fault("name: the spreadsheet took it for a formula; type ' before the name")
        elif column == "value":
            fault(f"value: only a row of type {SETTING!r} has one")
        elif column == "tags":
            card[column] = _name_in(cell)
        elif column == "keywords":
            card[column] = read_words(cell)
        elif column in EFFECTS:
            card[column] = read_steps(cell, partial(in_column, column))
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
        setting = {key: _plain("value", cells["value"], fault)}
        if key != "version":
            return read_model(Settings, setting, fault)
        read_model(CardFile, setting, fault)
    return None


class _Headings:
    def __init__(self, row: list[str], fault: Callable[[str], None]) -> None:
        self.row, self.fault = row, fault
        self.columns: dict[int, str] = {}
        self.passed_over = {i for i, cell in enumerate(row) if _REMARKS.search(cell.casefold())}
        # Columns to the left of the table hold a margin or row numbers.
        self.passed_over.update(range(next(i for i, cell in enumerate(row) if cell)))
        for index, column in enumerate(map(_column, row)):
            if column in self.columns.values():
                fault(f"the column {column!r} is given twice")
                self.passed_over.add(index)
            elif column:
                self.columns[index] = column

    def is_entry(self, row: list[str]) -> bool:
        """Tells a title from a card that sorting has put above the headings."""
        kinds = [cell for index, cell in enumerate(row) if self.columns.get(index) == "type"]
        return any(word_key(kind) in (*map(spelled, CardType), SETTING) for kind in kinds)

    def cells(self, row: list[str], fault: Callable[[str], None]) -> dict[str, str]:
        """A row's filled cells by column."""
        cells, strays = {}, []
        for index, cell in enumerate(row):
            column = self.columns.get(index)
            if column == "token":
                cell = _TICKS.get(cell.casefold(), cell)
            if not cell or index in self.passed_over:
                continue
            if cell.casefold() in _BLANKS and column != "name":
                continue
            if column:
                cells[column] = cell
            elif index < len(self.row) and self.row[index]:
                reason = unknown("column", self.row[index], COLUMNS)
                self.fault(f"{reason}. Start its heading with # if it holds only remarks")
                self.passed_over.add(index)
            else:
                strays.append(cell)
        if strays:
            fault(f"{quote(strays[0])} is under no heading; a cell with a delimiter needs quotes")
        return cells


def is_csv(path: Path) -> bool:
    """Spreadsheets save tab-separated text as `.txt`, which may also be YAML."""
    if path.suffix.lower() == ".txt":
        return find_headings(read_text(path, MAX_BYTES), _is_heading) is not None
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise ValueError(f"{path}: a workbook is not read; save the sheet as CSV in UTF-8")
    return path.suffix.lower() in (".csv", ".tsv")


def csv_entries(path: Path, problems: Problems) -> Iterator[Entry | Settings]:
    text = read_text(path, MAX_BYTES)
    found = find_headings(text, _is_heading)
    if not found:
        raise ValueError(f"{path}: found no row of headings, such as `name,type,cost`")
    rows = table_rows(path, text, *found)
    *titles, (number, first) = islice(rows, found[0] + 1)
    headings = _Headings(first, partial(problems.add, f"{path}: row {number}"))
    if missing := sorted({"name", "type"} - set(headings.columns.values())):
        raise ValueError(f"{path}: row {number}: no column is headed {missing[0]!r}")
    for number, row in titles:
        if headings.is_entry(row):
            problems.add(f"{path}: row {number}", "is above the headings; move it below them")
    settings: set[str] = set()
    count = 0
    for number, row in rows:
        place = f"{path}: row {number}"
        cells = {} if row == first else headings.cells(row, partial(problems.add, place))
        if not cells or (len(cells) == 1 and next(filter(None, row)).startswith("#")):
            continue
        place = named(place, _name_in(cells.get("name", "")))
        fault = partial(problems.add, place)
        if word_key(cells.get("type")) == SETTING:
            yield _setting(cells, settings, fault) or Settings()
        elif cells.keys() == {"name"}:
            fault("type: is missing; if this row is a heading or a remark, start it with #")
        elif (count := count + 1) > MAX_CARDS:
            raise ValueError(f"{path}: cards: more than the limit of {MAX_CARDS:,}")
        else:
            yield Entry(place, _card(cells, fault), reword=_in_sheet_terms)
