import json
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import ninelives_env.cards
import ninetales_env
from commands import ROOT
from ninelives_agents.apps.commands.cards import MOST_PROBLEMS, main
from ninelives_env import load_cards
from ninelives_env.cards.json_schema import card_file_schema
from random_play import random_pool

FIXTURES = ROOT / "tests/fixtures"


@pytest.fixture
def cards(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of the given files. Gives its exit status and its lines."""
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["ninelives", *command.split()])
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code
        return status, capsys.readouterr().out.splitlines()

    return run


def assert_begin(lines, beginnings):
    starts = [next(filter(line.startswith, beginnings), line) for line in lines]
    assert starts == beginnings


BROKEN_SHEET = """\
name,type,cost,attack,health,keywords,purrcry,farewell,cast,when,fire
Tom,minion,two,,0,"rsh, echo",damge 1; heal lots to nobody; summon Kiten,destroy chosen_enemy,draw
Fine,spell,1,,,,,,summon Tom; summon Odd
Odd,mnion,-1,,,,"draw 1, gain_purr"
Snare,trap,1,,,,,,,spell_cost,cancel; summon Fine
tom,spell,1,,,rush claws,,,buff 2 to all_friends; draw to
"""


def test_check_lists_every_problem_of_a_sheet_and_none_that_another_caused(cards):
    status, lines = cards("check a.csv --no-builtin", a_csv=BROKEN_SHEET)
    assert status == 1
    assert_begin(
        sorted(line.removeprefix("a.csv: row ") for line in lines),
        [
            "2 ('Tom'): attack: is missing",
            "2 ('Tom'): cast: does not belong on a minion",
            "2 ('Tom'): cost: ",
            "2 ('Tom'): farewell, step 1: to: ",
            "2 ('Tom'): health: ",
            "2 ('Tom'): keywords: a minion cannot have 'echo'",
            "2 ('Tom'): keywords: unknown keyword 'rsh'",
            "2 ('Tom'): purrcry, step 1: do: unknown verb 'damge'",
            "2 ('Tom'): purrcry, step 2: amount: ",
            "2 ('Tom'): purrcry, step 2: to: unknown target 'nobody'",
            "2 ('Tom'): purrcry, step 3: card: unknown minion 'Kiten'; the nearest is 'Kitten'",
            "4 ('Odd'): cost: ",
            "4 ('Odd'): purrcry, step 1: 'gain_purr' starts a new step",
            "4 ('Odd'): type: unknown type 'mnion'",
            "5 ('Snare'): fire, step 2: card: 'Fine' is not a minion",
            "5 ('Snare'): when: unknown trap event",
            "6 ('tom'): cast, step 1: a number alone is unclear",
            "6 ('tom'): cast, step 1: attack: ",
            "6 ('tom'): cast, step 2: to: needs a value",
            "6 ('tom'): keywords: a spell cannot have 'claws'",
            "6 ('tom'): keywords: a spell cannot have 'rush'",
            "6 ('tom'): name: an earlier card",
        ],
    )


def test_check_goes_on_past_bad_settings_fields_and_files(cards):
    first = """
    crads: []
    settings: {deck_size: 1, max_turn: 5}
    cards: [{name: A, tpe: spell, kost: 1, cast: [draw, {do: draw, to: self, card: Kitten}]}, B]
    """
    status, lines = cards("check a.yaml b.csv cards=c.yaml", a_yaml=first, c_yaml="[{name: C")
    assert status == 1
    assert_begin(
        lines,
        [
            "a.yaml: unknown field 'crads'",
            "a.yaml: settings: unknown field 'max_turn'",
            "a.yaml: settings.deck_size: ",
            "a.yaml: card 1 ('A'): unknown field 'tpe'",
            "a.yaml: card 1 ('A'): unknown field 'kost'",
            "a.yaml: card 1 ('A'): cast[0]: expected `field: value` pairs",
            "a.yaml: card 1 ('A'): cast[1]: card: does not belong",
            "a.yaml: card 1 ('A'): cast[1]: to: does not belong",
            "a.yaml: card 1 ('A'): type: is missing",
            "a.yaml: card 1 ('A'): cost: is missing",
            "a.yaml: card 2: expected `field: value` pairs",
            "b.csv: cannot be read",
            "c.yaml: line 1: ",
        ],
    )


def test_check_stops_at_its_limit_on_a_huge_broken_file(cards):
    status, lines = cards(
        "check a.csv --no-builtin", a_csv="name,type,cost\n" + "A,spell\n" * 10**5
    )
    assert (status, len(lines), lines[-1]) == (1, MOST_PROBLEMS + 1, "There may be more.")


def test_check_passes_a_valid_patch_and_notes_the_starter_decks_that_it_breaks(cards):
    deck = (Path(ninelives_env.cards.__file__).parent / "decks/moon_hunt.txt").read_text("utf-8")
    name = next(n for n, card in load_cards().items() if card.card_class and f" {n}\n" in deck)
    status, lines = cards("check a.csv", a_csv=f'name,type,cost,class\n"{name}",spell,1,yard')
    assert status == 0
    assert lines[0] == f"note: {name!r} has no steps, so it does nothing"
    assert any("moon_hunt is no longer legal" in line and name in line for line in lines)
    assert not any("robo" in line for line in lines)
    assert lines[-1].endswith("0 new and 1 changed.")


def test_check_names_replaced_cards_and_text_that_does_nothing(cards):
    sheet = "name,type,cost,attack,health,keywords,Text\nhiss,minion,1,1,1,rush,Rush\n"
    status, lines = cards("check a.csv", a_csv=f"{sheet}Tom,minion,1,1,1,,Purrcry: Draw a card.")
    assert status == 0
    assert [line[:48] for line in lines if "text" in line] == [
        "note: a.csv: row 3 ('Tom'): its text says 'Purrc"
    ]
    assert "note: 'Hiss' replaces the built-in card of that name" in lines


def test_check_notes_a_guessed_encoding(cards):
    Path("a.csv").write_bytes("name,type,cost\nCaf\u00e9,spell,1".encode("cp1252"))
    assert cards("check a.csv")[1][0].startswith("note: a.csv: read as windows-1252")


@pytest.mark.parametrize("game", ["ninelives", "ninetales"])
def test_export_writes_the_table_that_a_shipped_bot_has(cards, game):
    assert cards(f"export t.json game={game}")[0] == 0
    table = json.loads(Path("t.json").read_text("utf-8"))
    folder = ROOT / "checkpoints" / game.removeprefix("ninelives") / "easy"
    shipped = json.loads((folder / "cards.json").read_text("utf-8"))
    columns = json.loads((folder / "manifest.json").read_text("utf-8"))["card_columns"]
    picks = [table["columns"].index(column) for column in columns]
    assert table["names"] == shipped["names"]
    assert [[row[pick] for pick in picks] for row in table["table"]] == shipped["table"]


def test_a_table_for_bots_holds_a_patch_and_never_replaces_it(cards):
    patch = '[{"name": "Zap", "type": "spell", "cost": 1}]'
    assert "holds cards" in cards("export a.json a.json --force", a_json=patch)[0]
    assert cards("export t.json a.json")[0] == 0
    assert "Zap" in json.loads(Path("t.json").read_text("utf-8"))["names"]


def test_list_shows_cards_powers_and_settings_as_plain_text(cards):
    sheet = "name,type,cost,cast\n[bold]猫,spell,3,draw 2"
    status, lines = cards("list --no-builtin cards=a.csv", a_csv=sheet)
    rows = [line.split() for line in lines]
    assert status == 0
    assert ["3", "[bold]猫", "spell", "Draw", "2."] in rows
    assert ["2", "Whistle", "power", "Summon"] in [row[:4] for row in rows]
    assert "deck_size 30" in lines[-1]


@pytest.mark.parametrize("out", ["o.csv", "o.csv --delimiter semicolon", "o.tsv", "o.yaml"])
def test_an_export_of_the_built_in_pool_reads_back_the_same(cards, out):
    assert cards(f"export {out}")[0] == 0
    assert load_cards(out.split()[0], builtin=False) == load_cards()


def test_an_export_of_9tales_keeps_a_name_in_curly_quotes(cards):
    body = "race: ember, type: creature, attack: 1, health: 1, preparation: 1"
    card = f'cards: [{{name: "\\u201cTom\\u201d", {body}}}]'
    assert cards("export o.yaml a.yaml game=ninetales", a_yaml=card)[0] == 0
    assert "\u201cTom\u201d" in list(ninetales_env.load_cards("o.yaml", builtin=False))


def test_export_replaces_a_file_only_when_told_to(cards):
    sheet = "name,type,cost,notes\nA,spell,1,keep me"
    assert "--force" in cards("export o.csv", o_csv=sheet)[0]
    assert "ends in .csv" in cards("export o.xlsx")[0]
    assert "cannot be read" in cards("export o.csv absent.csv --force")[0]
    assert Path("o.csv").read_text() == sheet
    assert cards("export cards=a.csv --force o.csv --no-builtin", a_csv=sheet)[0] == 0
    assert load_cards("o.csv", builtin=False) == load_cards("a.csv", builtin=False)


@pytest.fixture(scope="module")
def editor():
    schema = json.loads(card_file_schema())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_the_schema_command_prints_the_schema(cards, editor):
    assert json.loads("\n".join(cards("schema")[1])) == editor.schema


def test_the_schema_accepts_our_files_and_the_shorthands(editor):
    pool_files = Path(ninelives_env.cards.__file__).parent.glob("pool/*.yaml")
    for path in [*pool_files, FIXTURES / "cards_v1.yaml"]:
        editor.validate(yaml.safe_load(path.read_text("utf-8")))
    editor.validate(json.loads(random_pool(0).json))
    editor.validate([{"name": "A", "type": "spell", "cost": 0}])


@pytest.mark.parametrize(
    "mistake",
    [
        "type: spell, kost: 1",
        "type: spel",
        "type: minion, attack: 1",
        "type: minion, attack: 1, health: 0",
        "type: spell, attack: 1",
        "type: spell, keywords: [rush]",
        "type: trap",
        "type: power, class: moon, cheaper_by: wake",
        "type: spell, cast: [{do: move, to: chosen_enemy}]",
        "type: spell, cast: [{do: damge}]",
        "type: spell, cast: [{do: damage, amount: 1}]",
        "type: spell, cast: [{do: draw, amount: lots}]",
        "type: spell, cast: [{do: draw, to: self}]",
        "type: spell, cast: [{do: draw, if: gatherin}]",
        "type: spell, cast: [{do: destroy, to: enemy_owner}]",
    ],
)
def test_the_schema_rejects_a_mistake(editor, mistake):
    assert not editor.is_valid(yaml.safe_load(f"cards: [{{name: A, cost: 1, {mistake}}}]"))


def test_check_and_list_show_settings_and_items_and_check_warns_of_an_idle_step(cards):
    sheet = (FIXTURES / "cards_v2.csv").read_text(
        "utf-8"
    ) + "Zap,,spell,1,,,,,,,,,,,,sleep opposite"
    status, lines = cards("check a.csv", a_csv=sheet)
    assert status == 0
    assert "row 12 ('Zap'): cast, step 1: to: has no effect here" in lines[0]
    assert "note: the settings that are not the usual: lives 30, mulligan no" in lines
    assert "note: the items in play: Cheese, Magnet, Box" in lines
    *_, heading, cheese, _, _, _, settings = cards("list a.csv")[1]
    assert (heading, cheese.split()[1:4]) == ("Items (3)", ["Cheese", "item", "Add"])
    assert settings.endswith("lantern_bonus 0, lives 30, mulligan no")
