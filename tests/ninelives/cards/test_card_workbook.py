import datetime
import zipfile

import openpyxl
import pytest

from ninelives_env import Game, load_cards
from ninelives_env.cards.loader import Loader
from support import pool_from

HEAD = ["Name", "Class", "Type", "Cost", "Attack", "Health", "Token", "Cast"]
TOM = ["Tom", "moon", "minion", 2.0, 1, 3.0000000000000004, True]
ZAP = [101, "moon", "spell", 1, None, None, False, "draw 1\ngain_purr 2"]
SAME = pool_from("""
settings: {max_turns: 60}
cards:
- {name: Tom, class: moon, type: minion, cost: 2, attack: 1, health: 3, token: true}
- {name: '101', class: moon, type: spell, cost: 1, cast: [{do: draw}, {do: gain_purr, amount: 2}]}
""")
SETTINGS = [["name", "type", "value"], ["max_turns", "setting", 60]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ours.xlsx"


def save(path, change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(path)
    return path


def rewrite(path, old, new):
    """For what openpyxl does not write."""
    with zipfile.ZipFile(path) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, part in parts.items():
            file.writestr(name, part.replace(old, new))


def test_every_shown_sheet_with_headings_is_read(path):
    save(
        path,
        lambda book: setattr(book["Old"], "sheet_state", "hidden"),
        Plan=[["Ask Olga"]],
        Minions=[["Our cards"], [], HEAD, [], TOM],
        Spells=[[None, *HEAD], [None, *ZAP]],
        Old=[HEAD, TOM],
        Rules=SETTINGS,
        **{"#Draft": [HEAD, TOM]},
    )
    pool, notes = Loader.load_with_notes([path], False, 20)
    assert pool == SAME
    assert [note.split("'")[1] for note in notes] == ["Plan", "Old"]
    assert Game(cards=str(path)).cards["Tom"].health == 3


def test_a_merged_class_is_that_of_each_card_beside_it(path):
    save(path, lambda book: book["A"].merge_cells("B2:B9"), A=[HEAD, TOM, ZAP], B=SETTINGS)
    assert load_cards(path, builtin=False) == SAME


def test_a_formula_gives_its_saved_value_and_a_wrong_size_hides_no_row(path):
    save(path, A=[HEAD, [*TOM[:3], "=1+1", *TOM[4:], '=""'], ZAP], B=SETTINGS)
    with pytest.raises(ValueError, match=r"sheet 'A': row 2 \('Tom'\): cost: .*no saved value"):
        load_cards(path)
    empty = (
        b"<v/>" if b"<v/>" in zipfile.ZipFile(path).read("xl/worksheets/sheet2.xml") else b"<v />"
    )
    rewrite(path, b"1+1</f>" + empty, b"1+1</f><v>2</v>")
    rewrite(path, b'<c r="H2">', b'<c r="H2" t="str">')
    rewrite(path, b'"A1:H3"', b'"A1:A1"')
    assert load_cards(path, builtin=False) == SAME


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["A"], [], HEAD, [], ["Z", None, "spell", 1.5]], r"sheet 'A': row 5 \('Z'\): cost: "),
        ([HEAD, [datetime.date(2026, 3, 1), None, "spell", 1]], "row 2 .*name: .*a date"),
        ([HEAD, ["Z", "#REF!", "spell", 1]], "row 2 .*class: .*formula"),
        ([["Ask Olga"]], "no row of headings"),
    ],
)
def test_a_fault_is_named_by_sheet_row_and_field(path, rows, message):
    with pytest.raises(ValueError, match=f"ours.xlsx: .*{message}"):
        load_cards(save(path, A=rows))


@pytest.mark.parametrize(
    ("old", "new", "times", "message"),
    [
        (b"</sheetData>", b" ", 33_000_000, "limit of 32,000,000 bytes"),
        (b"</sheetData>", b'<row r="99999999999"/>', 1, "limit of 30,000 cells"),
        (b"</sheetData>", b'<row><c r="XFD9"/></row>', 9, "limit of 30,000 cells"),
        (b"</worksheet>", b'<mergeCell ref="A1:A999999"/>', 1, "limit of 30,000 cells"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]>', 1, "not a readable"),
        (b"</sheetData>", b"<", 1, "not a readable"),
    ],
)
def test_a_bomb_or_a_damaged_file_is_refused(path, monkeypatch, old, new, times, message):
    monkeypatch.setattr("ninelives_env.cards.workbook.MAX_CELLS", 30_000)
    rewrite(save(path, A=[HEAD, TOM]), old, new * times + old)
    with pytest.raises(ValueError, match=f"ours.xlsx: .*{message}"):
        load_cards(path)
