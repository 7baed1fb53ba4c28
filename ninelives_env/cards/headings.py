"""What the headings of a sheet of cards mean, and which cell of a row holds which field."""

import re
from collections.abc import Callable
from functools import lru_cache

from ninecommon.validation import keys_of, nearest, quote, spelled, unknown, word_key

from ..engine.vocabulary import CardType
from .schema import EFFECTS, Card

COLUMNS = (*keys_of(Card), "value")
SETTING = "setting"
TEXT = "text"  # a designer's own wording, which changes no rules

_SYNONYMS = {
    "name": "card card_name",
    "type": "card_type",
    "attack": "atk",
    "health": "hp",
    "keywords": "keyword",
    "cost": "mana mana_cost purr purr_cost",
    "purrcry": "battlecry",
    "farewell": "farewell_gift deathrattle",
    "triggers": "trigger",
    "tags": "tag tribe tribes race races subtype subtypes sub_type",
    TEXT: "text card_text rules rules_text rule_text description",
}
_HEADINGS = {
    **{heading: column for column, words in _SYNONYMS.items() for heading in words.split()},
    **{column: column for column in COLUMNS},
}
_MAY_REPEAT = ("tags", TEXT)
_ASIDE = re.compile(r"[(\[].*|\W+see\b.*", re.IGNORECASE | re.DOTALL)
_ANY_EFFECT = ("effect", "ability", "abilities")
_REMARKS = {
    *("note", "notes", "comment", "comments", "remark", "remarks", "id"),
    *("flavor", "flavour", "art", "artist", "artwork", "rarity"),
    *("image", "images", "img", "picture", "illustration", "qty", "quantity", "copies"),
}
_ROW_NUMBER = re.compile(r"[\d#.,) ]+")
_COMMENT = re.compile(r"#(?:[\s#]|$)|//|```")
_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "n/a"})
# A spreadsheet saves a tick box in its own language.
_TICKS = {
    **dict.fromkeys(("x", "\u2713", "\u2714", "wahr", "vrai", "verdadero", "истина"), "true"),
    **dict.fromkeys(("false", "no", "0", "falsch", "faux", "falso", "ложь"), ""),
}
_LONGEST_HEADING = 200
_LEAST_HEADINGS = 3


def _exact_column(heading: str) -> str | None:
    return _HEADINGS.get(word_key(heading).strip(":?*_"))


def _without_aside(heading: str) -> str:
    return _ASIDE.sub("", heading[:_LONGEST_HEADING]).strip()


@lru_cache(maxsize=256)
def _column(heading: str) -> str | None:
    """`Purrcry (see notes)` is the column `purrcry`."""
    return _exact_column(_without_aside(heading))


def are_headings(row: list[str]) -> bool:
    return sum(_column(cell) in COLUMNS for cell in row if cell) >= _LEAST_HEADINGS


class Headings:
    def __init__(self, row: list[str], fault: Callable[[str], None]) -> None:
        self.row, self.fault = row, fault
        self.columns: dict[int, str] = {}
        self.passed_over: set[int] = set()
        self.margin = next(index for index, cell in enumerate(row) if cell)
        # `Cost` is the cost, if there is a `Cost (old)` too.
        for index in sorted(range(len(row)), key=lambda index: not _exact_column(row[index])):
            column = _column(row[index])
            if column and (column in _MAY_REPEAT or column not in self.columns.values()):
                self.columns[index] = column
            elif _exact_column(row[index]):
                fault(f"the column {column!r} is given twice")
                self.passed_over.add(index)
        for index, heading in enumerate(row):
            if self._is_for_people(heading) and index not in self.columns:
                self.passed_over.add(index)

    def _is_for_people(self, heading: str) -> bool:
        words = re.findall(
            "[a-z]+", re.sub(r"\bsee\b.*", "", heading[:_LONGEST_HEADING].casefold())
        )
        if heading.startswith("#") or words == ["count"]:
            return True
        # `Purrcry notes` or `Efect (notes)` may hold the effects, if no other column does.
        present = set(self.columns.values())
        if present.isdisjoint(EFFECTS) and any(nearest(word, _ANY_EFFECT) for word in words):
            return False
        others = set(words) - {"cat"}  # `Cat art` is no slip for `Cast art`
        fields = {_HEADINGS.get(word) or nearest(word, EFFECTS) for word in others}
        return not _REMARKS.isdisjoint(words) and fields.intersection(COLUMNS) <= present

    def is_comment(self, row: list[str]) -> bool:
        """A # before the row, as a text editor puts it, or before its name, as a sheet does."""
        names = (index for index, column in self.columns.items() if column == "name")
        marked = (row[index] for index in (0, self.margin, *names) if index < len(row))
        filled = [cell for cell in row if cell]
        return any(map(_COMMENT.match, marked)) or (len(filled) == 1 and filled[0][0] == "#")

    def is_entry(self, row: list[str]) -> bool:
        """Tells a title from a card that sorting has put above the headings."""
        kinds = [cell for index, cell in enumerate(row) if self.columns.get(index) == "type"]
        return any(word_key(kind) in (*map(spelled, CardType), SETTING) for kind in kinds)

    def cells(self, row: list[str], fault: Callable[[str], None]) -> dict[str, str]:
        """A row's filled cells by column."""
        cells: dict[str, str] = {}
        strays = []
        for index, cell in enumerate(row):
            column = self.columns.get(index)
            if column == "token":
                cell = _TICKS.get(cell.casefold(), cell)
            if not cell or index in self.passed_over:
                continue
            if cell.casefold() in _BLANKS and column != "name":
                continue
            if column:
                cells[column] = f"{cells[column]}; {cell}" if column in cells else cell
            elif index < len(self.row) and self.row[index]:
                heading = _without_aside(self.row[index]) or self.row[index]
                reason = unknown("column", heading, COLUMNS)
                self.fault(f"{reason}. Start its heading with # if it holds only remarks")
                self.passed_over.add(index)
            elif index >= self.margin:
                strays.append(cell)
            elif not _ROW_NUMBER.fullmatch(cell):
                fault(f"{quote(cell)} is under no heading; head its column, with # for remarks")
                self.passed_over.add(index)
        if strays:
            advice = "head its column, or put quotes round a cell that holds a delimiter"
            fault(f"{quote(strays[0])} is under no heading; {advice}")
        return cells
