import csv
import io
import json
import random

import pytest

from commands import ROOT
from ninecommon.validation import name_key
from ninelives_env import CardPool, load_cards
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.notation import read_steps
from ninelives_env.cards.notation_writer import steps_text
from ninelives_env.cards.schema import Card, Settings, Step
from ninelives_env.cards.writer import pool_as_csv, pool_as_yaml
from random_play import random_pool
from support import pool_from

FIXTURES = ROOT / "tests/fixtures"
HEAD = "name,type,cost,attack,health,keywords,token,purrcry\n"
CLEAN = f"{HEAD}Пыж,minion,2,1,3,rush nine_lives,yes,draw 1; gain_purr 2\nZap,spell,1\n"


def load(tmp_path, content, name="mine.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_cards(path, builtin=False)


def test_a_csv_file_of_format_1_still_opens_and_says_what_the_yaml_one_does():
    pool = load_cards(FIXTURES / "cards_v1.csv", builtin=False)
    twin = load_cards(FIXTURES / "cards_v1.yaml", builtin=False)
    assert pool.settings == twin.settings
    assert [pool[name].model_dump() for name in twin] == [c.model_dump() for c in twin.values()]
    assert pool["=Барсик"].token
    assert pool["=Барсик"].farewell[0].card == "Back to Bed"


SAVED = {
    "semicolons": "name;type;cost;attack;health;keywords;token;purrcry\r\nПыж;minion;2,0;1;3,00;"
    'rush, nine lives;ИСТИНА;"draw 1; gain_purr 2"\r\nZap;spell;1;;;;ЛОЖЬ;\r\n',
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "\ufeffsep=:\n" + CLEAN.replace(",", ":"),
    "titles": f'"Our" cards; by name, type\n,,,\n\n{CLEAN}',
    "blank rows and columns": "".join(
        f",{row.replace(',', ',,')},\n,,\n\n" for row in CLEAN.split("\n")
    ),
    "any case": CLEAN.upper().replace("ПЫЖ", "Пыж").replace("ZAP", "Zap"),
    "number formats": CLEAN.replace("2,1,3", "2E+00,\uff11,3.00"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "padded": CLEAN.replace(",", " , "),
    "asides in headings": CLEAN.replace("purrcry", "Purrcry (see notes)")
    .replace("cost", "Cost [purr]")
    .replace("keywords", "Keywords - see comments"),
    "cards commented out": f"# Old Tom,minion,2,2,1\n{CLEAN}# Old Tim,minion,2,2,1\n// Z,spell,1",
    "row numbers": "".join(f"{n or ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())),
    "a row of sums": f"{CLEAN}Total,,3,1,3",
    "fenced": f"```csv\n{CLEAN}```",
    "curly quotes": CLEAN.replace("Zap", "\u201cZap\u201d"),
    "for printing": CLEAN.replace("purrcry", "purrcry,Text,Qty,Cat image,Cost notes").replace(
        "gain_purr 2", "gain_purr 2,Purrcry: draw.,2,a.png,too low"
    ),
    "Unicode Text": CLEAN.replace(",", "\t").encode("utf-16"),
    "headings repeated": CLEAN.replace("Zap", f"{HEAD}# Spells\nZap"),
    "unticked boxes below": CLEAN + ",,,,,,FALSE,\n",
    "dashes and zeros": CLEAN.replace("spell,1", "spell,1.0,0,\u2014,-,no,n/a"),
    "a designer's own columns": "ID,Card Name,Designer notes,Type,Cost,ATK,HP,Keywords,Token?,"
    'Purrcry,#win rate,Spare\n1,Пыж,"too good,\n""really""",Minion,2,1,3,Rush / Nine Lives,x,'
    '"Draw 1.\nGain Purr 2;",55%,\n2,Zap,,Spell,1\n,,ask Olga\n',
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(tmp_path, kind):
    assert load(tmp_path, SAVED[kind]) == load(tmp_path, CLEAN)


@pytest.mark.parametrize("name", ["mine.CSV", "mine.tsv", "mine.txt"])
def test_each_suffix_that_spreadsheets_use_is_read(tmp_path, name):
    assert load(tmp_path, SAVED["tabs"], name)["Пыж"].health == 3


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Caf\u00e9"], "cp1252"),
        (["Baker\u2019s Cat"], "cp1252"),
        (["Gr\u00f6\u00dfe", "Se\u00f1or Gato", "Cr\u00e8me Br\u00fbl\u00e9e"], "cp1252"),
        (["Барсик", "Кот Учёный"], "cp1251"),
    ],
)
def test_a_code_page_is_read_and_the_guess_is_shown(tmp_path, names, encoding):
    sheet = "name,type,cost\r\n" + "".join(f"{name},spell,1\r\n" for name in names)
    with pytest.warns(UnicodeWarning, match=f"mine.csv: .*{encoding[2:]}.*{names[0].split()[0]}"):
        assert set(names) <= set(load(tmp_path, sheet.encode(encoding)))


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "mac_roman"])
def test_a_wrong_guess_is_never_silent(tmp_path, encoding):
    name = {"cp1250": "Ko\u010dka", "cp1251": "Я", "mac_roman": "Caf\u00e9"}[encoding]
    with pytest.warns(UnicodeWarning, match="if that is wrong"):
        load(tmp_path, f"name,type,cost\n{name},spell,1".encode(encoding))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Tom", "Я", "Zo\u00eb", "\U0001fae8", "\u05d7\u05ea\u200f", "#1"])
def test_unicode_is_read_without_a_guess(tmp_path, name, encoding):
    sheet = "name,type,cost\n" + "# " + "-" * 1000 + f"\n{name},spell,1"
    assert name in list(load(tmp_path, sheet.encode(encoding)))


@pytest.mark.parametrize("heading", ["Tribe", "Tags", "RACE", "Sub-type"])
def test_a_tribe_column_fills_the_tags(tmp_path, heading):
    rows = 'A,spell,1,"Rat, Alley Cat / =Toy; rat"\nB,spell,1,-'
    pool = load(tmp_path, f"name,type,cost,{heading}\n{rows}")
    assert ([tag.title() for tag in pool["A"].tags], pool["B"].tags) == (
        ["Rat", "Alley Cat", "=Toy"],
        (),
    )
    assert load(tmp_path, pool_as_csv(pool)) == pool
    assert "tags" not in pool_from("[{name: B, type: spell, cost: 1, tags: []}]").json


def test_yaml_in_a_txt_file_is_still_yaml(tmp_path):
    assert "Zap" in load(tmp_path, "cards: [{name: Zap, type: spell, cost: 1}]", "mine.txt")


REFUSED = {
    "empty": ("", "no row of headings"),
    "no name column": ("nme,type,cost,attack\nTom,spell,1", "row 1: no column is headed 'name'"),
    "misspelt column": (
        "name,type,cost,casts\nA,spell,1,draw",
        "row 1: .*'casts'.*nearest is 'cast'",
    ),
    "sorted with the headings": ("A,spell,1\nname,type,cost\nZ,spell,1", "row 1: is above"),
    "column twice": ("name,type,cost,Cost\nA,spell,1,2", "row 1: .*'cost' is given twice"),
    "unquoted comma": ("name,type,cost\nA,spell,1,2", "row 2: '2' is under no heading"),
    "open quote": ('name,type,cost,notes\nA,spell,1,"so\nB,spell,1,', 'row 2: .*opens with "'),
    "thousands": ("name;type;cost\nA;spell;1.000", r"row 2 \('A'\): cost: .*could mean 1 or 1000"),
    "fraction": ("name;type;cost\nA;spell;1,5", "cost: .*integer.*'1,5'"),
    "lost name": ("name,type,cost\n#NAME?,spell,1", "name: .*formula"),
    "bare heading": ("name,type,cost\nSpells,,", "start it with #"),
    "row numbers": ('Title\n\nname,type,cost,notes\nA,spell,1,"a\nb"\n\nB,spell,x', r"row 6 \('B"),
    "bad setting": ("name,type,value\ndeck size,setting,65", "row 2.*deck_size: .*64"),
    "strange setting": ("name,type,value\nmax turn,setting,9", "nearest is 'max_turns'"),
    "setting twice": ("name,type,value\n" + "max_turns,setting,9\n" * 2, "row 3.*earlier row"),
    "two powers": ("name,type,cost,class\nA,power,1,moon\nB,power,1,Moon", "row 3.*earlier power"),
    "power's card": ("name,type,cost,class,cast\nA,power,1,moon,summon B", "unknown minion 'B'"),
    "too new": ("name,type,value\nversion,setting,99", "row 2.*version"),
    "long cell": ("name,type,cost,cast\nA,spell,1," + "draw;" * 1001, "limit of 5,000"),
    "many words": ("name,type,cost,cast\nA,spell,1," + "draw;" * 201, "cast: .*400 words"),
    "many rows": ("name,type,cost\n" + "#\n" * 50_000, "limit of 50,000"),
    "not text": (b"name,type,cost\n\0\1\2\xff" * 9, "line 2: not UTF-8"),
    "blank heading": (",name,type,cost\nyard,A,spell,1", "row 2: 'yard' is under no heading"),
    "blank heading inside": ("name,,type,cost\nA,yard,spell,1", "'yard' is under no heading"),
    "effects as notes": ("name,type,cost,Cast notes\nA,spell,1,draw", "column 'Cast notes'"),
    "misspelt with an aside": ("name,type,cost,Csat (see notes)\nA,spell,1,draw", "is 'cast'"),
    "effects by another name": ("name,type,cost,Effect (notes)\nA,spell,1,draw", "column 'Effect'"),
    "misspelt as notes": ("name,type,cost,Csat (notes)\nA,spell,1,draw", "is 'cast'"),
    "effects as art": ("name,type,cost,Cast / art\nA,spell,1,draw", "column 'Cast / art'"),
    "comment or name": ("name,type,cost\n#Old Tom,spell,1", "name: put a space after #"),
    "lost tribe": ("name,type,cost,Tribe\nA,spell,1,#REF!", "tags: .*formula"),
    "five tribes": ("name,type,cost,Tribe\nA,spell,1,a/b/c/d/e", "tags: holds at most 4"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_sheet_is_refused_with_the_cause(tmp_path, kind):
    content, message = REFUSED[kind]
    with pytest.raises(ValueError, match=f"mine.csv: .*{message}"):
        load(tmp_path, content)


def test_a_workbook_is_told_apart(tmp_path):
    with pytest.raises(ValueError, match="save the sheet as CSV"):
        load(tmp_path, b"PK\x03\x04\xff", "mine.xlsx")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Damage 2 to Chosen Any, Lit Bonus 1", "damage 2 to chosen_any lit_bonus 1"),
        ("damage to: enemy_owner amount: wake", "damage wake to enemy_owner"),
        ("damage chosen_any 2", "damage 2 to chosen_any"),
        ("buff 2 / \u22121 to self", "buff +2/-1 to self"),
        ("buff attack 2 to self until end of turn", "buff +2/+0 to self until end_of_turn"),
        ("give Nine Lives to all friends", "give nine_lives to all_friends"),
        ("return to hand to chosen enemy", "return_to_hand chosen_enemy"),
        ("dig enemy deck if wake 3", "dig enemy_deck if wake 3"),
        ("summon 2 Rat, Jr. to this lane if lit", "summon 2 Rat, Jr. to this_lane if lit"),
        ("transform chosen enemy into Self Portrait", "transform chosen_enemy into Self Portrait"),
        ("transform Frog to opposite", "transform opposite into Frog"),
        ("move self light", "move self toward light"),
        ("copy opposite into hand", "copy opposite into hand"),
        ("damage own attack times 2 to opposite", "damage own_attack to opposite times 2"),
        ("change cost -1 to my hand only Spell", "change_cost -1 to my_hand only spell"),
        ("summon Wake Keeper", "summon Wake Keeper"),
        ("summon \u201cBack to Bed\u201d amount wake", 'summon wake "Back to Bed"'),
        ('summon "9 Lives"\r\n\r\ndraw', 'summon "9 Lives"; draw'),
    ],
)
def test_the_notation_as_people_type_it(typed, clean):
    assert steps_text(map(Step.model_validate, read_steps(typed, pytest.fail))) == clean


PIECES = [
    *("to", "if", "into", "wake", "times", "this_lane", "self", "draw", "card", "amount", "2"),
    *('"', '""', "'", ";", ",", "|", "=", "+", "-", "@", "#", "/", ":", ".", "\\", "~", "<<", "{"),
    *(
        "\u201c",
        "\u201d",
        "\u00bb",
        "//",
        "\u2212",
        "\uff1d",
        "猫",
        "Ёж",
        "TRUE",
        "null",
        "n/a",
        "#REF!",
        "007",
    ),
    *("name", "setting", "version", "sep=", " ", " ", " ", " ", " ", " "),
]


def awkward_pool(seed):
    """Random cards under names that could be taken for anything else."""
    chooser = random.Random(seed)
    text, names = random_pool(seed).json, {}
    while len(names) < 60:
        name = "".join(chooser.choices(PIECES, k=chooser.choice([1, 1, 2, 3, 6]))).strip()
        if name:
            names[name_key(name)] = name
    for number, name in enumerate(names.values()):
        text = text.replace(f'"Card {number}"', json.dumps(name))
    cards = [
        card | {"token": True} if chooser.random() < 0.2 and card["type"] != "power" else card
        for card in json.loads(text)["cards"]
    ]
    return CardPool(map(Card.model_validate, cards), Settings(max_turns=seed + 1, start_light=0))


@pytest.mark.parametrize("seed", range(6))
def test_any_pool_reads_back_the_same(tmp_path, seed):
    pool = awkward_pool(seed)
    delimiter = ",;\t"[seed % 3]
    sheet = pool_as_csv(pool, delimiter)
    assert load(tmp_path, sheet).hash == pool.hash
    assert load(tmp_path, pool_as_yaml(pool), "mine.yaml").hash == pool.hash
    cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\uff1d"))]


def test_a_later_file_replaces_a_power_by_its_class_and_not_by_its_name(tmp_path):
    head = "name,type,cost,class\n"
    load(tmp_path, f"{head}Zap,power,1,moon\nZap,spell,1", "first.csv")
    load(tmp_path, f"{head}Zip,power,3,moon\nZap,power,4,robo", "second.csv")
    pool = load_cards(tmp_path / "first.csv", tmp_path / "second.csv", builtin=False)
    assert [(power.name, power.cost) for power in pool.powers[1::2]] == [("Zap", 4), ("Zip", 3)]
    assert pool["Zap"].cost == 1


def test_the_unseen_pool_stands_alone_and_shares_no_name_with_ours():
    def designs(pool):
        return {repr(c.model_dump(exclude={"name"})) for c in pool.values() if not c.token}

    pool, ours = load_cards(ROOT / "benchmarks/unseen_cards.csv", builtin=False), load_cards()
    assert len(designs(pool)) >= 72
    assert set(pool) & set(ours) == set(load_cards(builtin=False))
    assert len(decks_by_seat(None, pool)[0]) == 4


def test_a_typed_apostrophe_stays_and_a_guarding_one_goes(tmp_path):
    pool = load(tmp_path, "name,type,cost\n'Tis,spell,1\n'90s Cat,spell,1\n'+1,spell,1\n=A,spell,1")
    assert {"'Tis", "'90s Cat", "+1", "=A"} <= set(pool)


def test_a_name_that_looks_like_a_number_is_written_as_text():
    assert "\n'007," in pool_as_csv(pool_from("[{name: '007', type: spell, cost: 1}]"))
