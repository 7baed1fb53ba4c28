"""Any pool can be written and read back, and no cell can crash the loader."""

import csv
import io
import json
import random

import jsonschema
import openpyxl
import pytest

from commands import ROOT
from ninelives_env import load_cards
from ninelives_env.cards.card_faults import read_card
from ninelives_env.cards.card_pool import pool_from_json
from ninelives_env.cards.idle_steps import idle_steps
from ninelives_env.cards.json_schema import card_file_schema
from ninelives_env.cards.notation_writer import ability_text, steps_text
from ninelives_env.cards.text import rules_text
from ninelives_env.cards.writer import pool_as_csv, pool_as_yaml
from support import genre_pool, pool_from, spell_card, step, with_cards
from wild_pools import wild_pool

FORMAT_2 = ROOT / "tests/fixtures/cards_v2.csv"
SEEDS = ["genre", *range(4)]


def pool_of(seed):
    return genre_pool() if seed == "genre" else wild_pool(seed)


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pool_reads_back_the_same_from_each_format(tmp_path, seed):
    pool = pool_of(seed)
    for name, text in {"a.csv": pool_as_csv(pool), "a.yaml": pool_as_yaml(pool)}.items():
        (tmp_path / name).write_text(text, "utf-8")
        twin = load_cards(tmp_path / name, builtin=False)
        assert twin.hash == pool.hash
        assert twin.table.tobytes() == pool.table.tobytes()
    assert pool_from_json(pool.json) == pool
    assert not any(cell[:1] in tuple("=+-@") for row in rows_of(pool_as_csv(pool)) for cell in row)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_json_schema_accepts_what_is_written(seed):
    jsonschema.validate(json.loads(pool_of(seed).json), json.loads(card_file_schema()))


@pytest.mark.parametrize(
    "fields", [{"amount": "enemy_hnad"}, {"amount": "-frends"}, {"if": "cmbo"}, {"for": "evryone"}]
)
def test_the_json_schema_refuses_a_misspelt_word(fields):
    editor = jsonschema.Draft202012Validator(json.loads(card_file_schema()))
    card = {"name": "A", "type": "spell", "cost": 1}
    assert editor.is_valid([card | {"cast": [{"do": "draw"}]}])
    assert not editor.is_valid([card | {"cast": [{"do": "draw", **fields}]}])


def test_format_2_opens_as_csv_yaml_and_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in rows_of(FORMAT_2.read_text("utf-8")):
        book.active.append([{"no": False, "30": 30}.get(cell, cell or None) for cell in row])
    book.save(tmp_path / "ours.xlsx")
    pool = load_cards(FORMAT_2, builtin=False)
    assert (pool.settings.lives, pool.settings.mulligan) == (30, False)
    assert {item.name for item in pool.key_items} == {"Cheese", "Box", "Magnet"}
    assert pool.text("Last Wish") == (
        'Give your minions "Farewell Gift: add a random Rat to your hand" until your next turn.'
    )
    for twin in (FORMAT_2.with_suffix(".yaml"), tmp_path / "ours.xlsx"):
        assert load_cards(twin, builtin=False) == pool


def test_an_export_has_only_the_columns_and_settings_that_matter():
    headings, *rows = rows_of(pool_as_csv(load_cards()))
    assert all(any(row[index] for row in rows) for index in range(len(headings)))
    assert sum(row[headings.index("type")] == "setting" for row in rows) == 6


def test_an_effect_that_no_cell_can_hold_is_not_exported_as_one():
    target = "all other damaged enemy minions with attack > 1 and health > 1 and cost > 1"
    pool = with_cards(Tom=spell_card(*[step("sleep", target, when=f"no {target[4:]}")] * 16))
    with pytest.raises(ValueError, match=r"'Tom': cast: .*export the pool as YAML"):
        pool_as_csv(pool)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("(" * 2000 + "draw" + ")" * 2000, "limit of 100 brackets"),
        ("(" * 90 + "draw" + ")" * 90, "nested too deeply"),
        ("draw if combo else " * 90 + "draw", "nested too deeply"),
        ("grant my_owner (when my turn ends: " * 4 + "draw" + ")" * 4, "nested too deeply"),
        ("draw " + "(" * 90 + "hand" + ")" * 90, "sums nest past the limit"),
        ("draw " + "count of minions with cost < " * 20 + "1", "sums nest past the limit"),
        ("draw " + "hand + " * 9 + "1", "limit of 8 terms"),
        ("draw if " + "combo or " * 9 + "lit", "limit of 8 conditions"),
        ("draw; " * 401, "limit of 400 words"),
        ("draw" + " " * 5000 + "1", "limit of 5,000 characters"),
    ],
    ids=range(10),
)
def test_a_cell_past_a_limit_is_refused(cell, message):
    with pytest.raises(ValueError, match=message):
        pool_from(json.dumps([{"name": "Tom", "type": "spell", "cost": 1, "cast": cell}]))


def test_a_card_that_aliases_make_huge_is_refused():
    steps = "{do: draw}"
    for name in "abcd":
        steps = f"{{do: group, steps: [&{name} {steps}{f', *{name}' * 15}]}}"
    with pytest.raises(ValueError, match="limit of 10,000 lists and mappings"):
        pool_from(f"- {{name: Tom, type: spell, cost: 1, cast: [{steps}]}}")


def mangled(cell, spare_words, chooser):
    words = cell.replace("(", " ( ").replace(")", " ) ").split()
    for _ in range(chooser.randint(1, 3)):
        at = chooser.randrange(len(words) + 1)
        words[at : at + chooser.randrange(3)] = chooser.choices(spare_words, k=chooser.randrange(3))
    return " ".join(words)


@pytest.mark.parametrize(("rounds", "seed"), [(1500, 0)])
def test_a_mangled_cell_is_refused_or_else_reads_back_the_same(rounds, seed):
    chooser, cards = random.Random(seed), [*genre_pool().values(), *wild_pool(0).values()]
    cells = [("purrcry", steps_text(card.on_play)) for card in cards if card.on_play]
    cells += [("triggers", ability_text(ability)) for card in cards for ability in card.triggers]
    spare = [*" ".join(cell for _, cell in cells).split(), *'()";:,./+-*' * 20, '""', "\u732b"]
    body, accepted = {"name": "Tom", "type": "minion", "cost": 1, "attack": 1, "health": 1}, 0
    for field, cell in chooser.choices(cells, k=rounds):
        faults, cell = [], mangled(cell, spare, chooser)
        card, _ = read_card(body | {field: cell}, faults.append, ())
        if not faults:
            accepted += 1
            written = steps_text(card.purrcry) or "; ".join(map(ability_text, card.triggers))
            twin, _ = read_card(body | {field: written}, faults.append, ())
            assert not faults, (cell, written)
            assert twin.model_dump() == card.model_dump(), (cell, written)
            assert "None" not in rules_text(card) + "".join(idle_steps(card))
    assert rounds // 20 < accepted < rounds // 2
