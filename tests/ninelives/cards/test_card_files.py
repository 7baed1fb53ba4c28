import json
import pickle

import pytest

from commands import ROOT
from ninelives_env import Batch, Game, load_cards
from ninelives_env.cards.writer import pool_as_yaml
from support import game_with, pool_from, stats

FIXTURE = ROOT / "tests/fixtures/cards_v1.yaml"
CAT = "name: Tom, type: minion, cost: 1, attack: 1, health: 1"
SPELL = "name: Tom, type: spell, cost: 1"


def load(tmp_path, content, **options):
    path = tmp_path / "mine.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_cards(path, **options)


def test_a_file_adds_cards_and_replaces_those_of_the_same_name(tmp_path):
    pool = load(tmp_path, f"cards: [{{{CAT}}}, {{name: HISS, type: spell, cost: 7}}]")
    assert len(pool) == len(load_cards()) + 1
    assert (pool["hiss"].cost, load_cards()["Hiss"].cost) == (7, 2)
    assert pool.hash != load_cards().hash


def test_without_the_built_in_pool_only_the_rule_tokens_come_along(tmp_path):
    pool = load(tmp_path, f"cards: [{{{CAT}}}]", builtin=False)
    assert set(pool) == {"Tom", "Yarn Ball", "Kitten", "Ghost", "Wind-up Mouse"}
    with pytest.raises(ValueError, match="too few cards"):
        Game(cards=pool)


def test_a_replaced_token_is_the_one_that_the_rules_summon():
    pool = pool_from(
        "cards: [{name: Kitten, type: minion, cost: 1, attack: 3, health: 4}]", builtin=True
    )
    game = game_with(cards=pool)
    game.play("power my1")
    assert stats(game) == {1: (3, 4)}
    assert pool["Kitten"].token


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (f"{CAT}, atack: 1", "unknown field 'atack'; the nearest is 'attack'"),
        (f"{CAT}, class: mon", "class: unknown class 'mon'; the nearest is 'moon'"),
        (f"{CAT}, keywords: [nine lifes]", r"keywords\[0\].*nearest is 'nine_lives'"),
        (f"{CAT}, keywords: {{rush: yes}}", "keywords: expected a list"),
        (f"{CAT}, keywords: [echo]", "keywords: a minion cannot have 'echo'"),
        (f"{CAT}, cast: [{{do: draw}}]", "cast: does not belong on a minion"),
        (f"{CAT}, Cost: 2", "'cost' is given twice"),
        (f"{CAT}, purrcry: [{{do: damge}}]", r"purrcry\[0\].do.*nearest is 'damage'"),
        (f"{CAT}, purrcry: [{{do: summon, card: Kiten}}]", r"purrcry\[0\].card.*'Kitten'"),
        (f"{CAT}, purrcry: [{{do: summon, card: Hiss}}]", "'Hiss' is not a minion"),
        (f"{CAT}, purrcry: [{{do: draw, if: gatherin}}]", r"\.if.*nearest is 'gathering'"),
        (f"{CAT}, farewell: [{{do: destroy, to: chosen_enemy}}]", "cannot choose"),
        ("name: Tom, type: minion, cost: 1, attack: 1", "health: is missing"),
        ("name: Tom, type: minion, cost: 1, attack: 1, health: 0", "health: .*greater than or"),
        ("name: Tom, type: spell", "cost: is missing"),
        ("name: Tom, type: spell, cost: two", "cost: .*integer.*'two'"),
        ("name: Tom, type: spell, cost: true", "cost: .*integer"),
        ("name: Tom, type: spell, cost: 70000", "cost: .*9999"),
        ("name: Tom, type: trap, cost: 1", "when: is missing"),
        ("name: Tom, type: trap, cost: 1, when: bell, fire: [{do: cancel}]", "only a spell_cast"),
        (f"{SPELL}, cast: [{{do: damage, amount: 1}}]", r"cast\[0\]: to: is missing"),
        (f"{SPELL}, cast: [{{do: draw, amount: -1}}]", "amount: only a buff may be negative"),
        (f"{SPELL}, cast: [{{do: draw, amount: lots}}]", "amount: .*or 'wake'"),
        (f"{SPELL}, cast: [{{do: draw, to: self}}]", "to: does not belong on 'draw'"),
        (f"{SPELL}, cast: [{{do: destroy, to: enemy_owner}}]", "to: unknown target for 'destroy'"),
        (f"{SPELL}, cast: [{{do: destroy, to: that_minion}}]", "only a trap"),
        (f"{SPELL}, cast: [{{do: buff, to: all_friends}}]", "needs attack, health or both"),
        (f"{SPELL}, cast: [{{do: buff, health: -1, until: end_of_turn, to: self}}]", "until:"),
        (f"{SPELL}, cast: [{{do: dig, source: dumb}}]", "source: .*nearest is 'dump'"),
        (f"{SPELL}, cast: [{'{do: draw}, ' * 17}]", "cast: holds at most 16"),
        (
            f"{SPELL}, cast: [{{do: destroy, to: chosen_any}}, {{do: destroy, to: chosen_enemy}}]",
            r"cast\[1\].to: a card has one choice",
        ),
    ],
)
def test_a_bad_card_is_named_with_its_file_and_field(tmp_path, card, message):
    with pytest.raises(ValueError, match=rf"mine.yaml: card 1 \('Tom'\): .*{message}"):
        load(tmp_path, f"cards: [{{{card}}}]")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
MERGE_BOMB = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n}: &a{n} {{<<: [{f'*a{n - 1}, ' * 30}]}}\n" for n in range(1, 7)
)
BAD_FILES = {
    "empty": ("", "is empty"),
    "text": ("hello", "expected `field: value`"),
    "misspelt key": ("crads: []", "nearest is 'cards'"),
    "too new": ("version: 3", "version"),
    "bad setting": ("settings: {deck_size: 65}", "settings.deck_size"),
    "broken": ("cards:\n  - {name: Tom\n  - x", "line 2: .*flow mapping"),
    "tab": ("cards:\n\t- x", "line 2.*tab"),
    "non-breaking space": ("version:\u00a01\ncards: []", "non-breaking space"),
    "fence": ("```yaml\ncards: []\n```", "line 1.*Markdown fence"),
    "key twice": (f"cards:\n- {{{CAT}, cost: 2}}", "line 2.*'cost' is given twice"),
    "name twice": (f"cards: [{{{CAT}}}, {{{CAT}}}]", "card 2.*an earlier card"),
    "token's type": ("cards: [{name: Ghost, type: spell, cost: 1}]", "to be a minion"),
    "control character": ('cards: [{name: "A\\e[2J", type: spell, cost: 1}]', "control char"),
    "code": ("cards: !!python/object/apply:os.getcwd []", "tags are not allowed"),
    "alias bomb": (BOMB, "limit of 1,000,000 values"),
    "merge bomb": (MERGE_BOMB, "limit of 1,000,000 values"),
    "alias loop": ("cards: &a [*a]", r"alias \*a"),
    "alias loop over an old anchor": ("x: &a 1\ncards: &a [*a]", r"alias \*a|duplicate anchor"),
    "deep": ("cards: " + "[" * 100_000, "nesting depth|nested deeper"),
    "just too deep": ("cards: " + "[" * 16 + "]" * 16, "nested deeper"),
    "deep by aliases": (
        "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000)),
        "nested deeper",
    ),
    "large": ("#" * 8_000_001, "limit of 8,000,000 bytes"),
    "many": ("cards: [" + "x, " * 10_001 + "]", "limit of 10,000"),
    "not UTF-8": ("cards: []\n# café".encode("cp1252"), "line 2: not UTF-8"),
    "# in a name": ("- name: Mouse #2", "line 1: 'Mouse #2' is cut short"),
    "# in a step": ("- name: Ёж\r\n  cast:\r\n  - card: Team #Cats", "line 3: 'Team #Cats' is cut"),
    "half an emoji": ('[{"name": "\\ud83d"}]', "invalid Unicode"),
    "JSON comment": ('// mine\n{\n "version": 1\n}', "a comment starts with #"),
    "binary": ("\0\0", "not YAML"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, kind):
    content, message = BAD_FILES[kind]
    with pytest.raises(ValueError, match=f"mine.yaml: .*({message})"):
        load(tmp_path, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"absent.yaml: cannot be read"):
        load_cards(tmp_path / "absent.yaml")


def test_several_bad_cards_are_reported_together(tmp_path):
    with pytest.raises(ValueError, match=r"(?s)card 1 .*card 2 "):
        load(tmp_path, "cards: [{name: A}, {name: B}]")


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff# Mine\r\n\r\ncards:\r\n  - {{{CAT}, keywords: [nine_lives]}}\r\n",
        "CARDS: [{Name: ' Tom', TYPE: Minion, cost: '1', attack: 1.0, health: 01,"
        " keywords: [Nine Lives]}]",
        f"- {{{CAT}, keywords: [nine-lives], purrcry: , class: neutral}}",
        f"[{{{CAT}, keywords: [\u2018nine lives\u2019]}}]".replace("Tom", "\u201cTom\u201d"),
        f"[{{{CAT}, keywords: [nine_lives]}}]".replace("Tom", '\u201cTom"'),
        f"[{{{CAT}, keywords: [nine_lives]}}]".encode("utf-16"),
        "- name: Tom #our first cat\n  type: minion  #1\n  cost: 1 #2 before\n  attack: 1\n"
        "  health: 1\n  keywords: [nine_lives] #1",
        f"cards: [{{<<: {{{CAT}}}, keywords: [nine_lives]}}]",
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(tmp_path, text):
    assert load(tmp_path, text) == load(tmp_path, f"cards: [{{{CAT}, keywords: [nine_lives]}}]")


@pytest.mark.parametrize("name", ["No", "007", "1:30", "2024-01-01", "Барсик", "猫"])
def test_a_name_stays_the_text_that_was_typed(tmp_path, name):
    assert name in list(load(tmp_path, f"cards:\n- name: {name}\n  type: spell\n  cost: 1"))


@pytest.mark.parametrize(
    "name",
    ["Cat \U0001f408", "\U0001fae8", "\u05d7\u05ea\u200f", "\\ud83d\\udc08", "\u201cA\u201d"],
)
@pytest.mark.parametrize("escaped", [True, False])
def test_a_name_in_json_is_kept_whole(tmp_path, name, escaped):
    text = json.dumps([{"name": name, "type": "spell", "cost": 1}], ensure_ascii=escaped)
    pool = load(tmp_path, text, builtin=False)
    assert name in list(pool)
    assert name.replace("\u200f", "") in pool
    assert load(tmp_path, pool_as_yaml(pool), builtin=False) == pool


def test_accents_and_wide_letters_read_the_same_however_they_are_stored(tmp_path):
    composed = load(tmp_path, "cards: [{name: Zo\u00eb, type: spell, cost: 1}]")
    assert load(tmp_path, "cards: [{name: Zoe\u0308, type: \uff53pell, cost: 1}]") == composed


def test_five_thousand_cards_load_and_play(tmp_path):
    card = {"type": "minion", "cost": 1, "attack": 2, "health": 2}
    card["purrcry"] = [{"do": "dig", "source": "dump"}]
    cards = [{"name": f"Cat {number}", **card} for number in range(5000)]
    pool = load(tmp_path, json.dumps({"cards": cards}), builtin=False)
    batch, ended = Batch(16, seed=0, cards=pool), 0
    for _ in range(300):
        batch.step(batch.random_actions())
        ended += batch.done.sum()
    assert len(pool) == 5004
    assert ended >= 16


def test_a_pool_written_out_or_pickled_is_the_same_pool(tmp_path):
    pool = load_cards()
    for twin in (load(tmp_path, pool.json, builtin=False), pickle.loads(pickle.dumps(pool))):
        assert twin.hash == pool.hash
        assert twin.table.tobytes() == pool.table.tobytes()


def test_built_in_cards_that_differ_have_different_features():
    pool = load_cards()
    collectible = [pool.row(name) for name in pool if not pool[name].token]
    rows = [*range(1, 17), *collectible]
    assert len({pool.features[row].tobytes() for row in rows}) == len(rows)


def test_a_card_file_of_format_1_still_opens():
    pool = load_cards(FIXTURE, builtin=False)
    assert pool.settings.deck_size == 10
    assert pool.text("Hiss") == "Echo. Deal 2 damage to any target."
