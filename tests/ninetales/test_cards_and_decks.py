"""Card files, the built-in pool, deck files and `decks=`."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import ninelives_env
from commands import ROOT
from ninetales_env import LAYOUT, STARTER_DECKS, Game, load_cards, parse_deck, pool_from_json
from ninetales_env.cards import deck_choice
from tales_support import player

FIXTURES = ROOT / "tests/fixtures"
POOL = load_cards()
STARTER = (Path(deck_choice.__file__).parent / "decks/ember_crag.txt").read_text()
CREATURE = "name: A, race: ember, type: creature, preparation: 1, attack: 1, health: 1"
SPELL = "name: A, race: ember, type: slow_spell, preparation: 1"


@pytest.fixture
def load(tmp_path):
    def load_text(text, builtin=False, name="mine.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_cards(tmp_path / name, builtin=builtin)

    return load_text


def dealt(game, seat):
    return [*player(game, seat)["hand"], *player(game, seat)["deck"]]


def test_the_built_in_pool():
    assert len(POOL.races) == 9
    for race in POOL.races:
        cards = POOL.deck_cards(race)
        assert len(cards) >= 12
        assert len({card.type for card in cards}) == 3
        assert any(card.legendary for card in cards)
    assert len(np.unique(POOL.features, axis=0)) == len(POOL) + 1
    assert pool_from_json(POOL.json) == POOL


def test_a_stored_card_file_gives_text_and_features():
    pool = load_cards(FIXTURES / "ninetales_cards_v1.yaml", builtin=False)
    assert pool.text("icicle knight") == "Shield. On death: summon 2 Snowball tokens."
    assert pool.text("Hail") == (
        "Deal X damage to an enemy creature (X is your camp's level), then stun it this turn."
    )
    row = dict(zip(LAYOUT.card_columns, pool.features[pool.row("Hail")], strict=True))
    assert {name: value for name, value in row.items() if value} == {
        **{"quick_spell": 1, "preparation": 1, "damage_creature": 3, "stun": 1},
        **{"to_chosen_enemy": 2, "counts_level": 1, "race_0": 1},
    }


def test_a_file_replaces_cards_and_only_play_changes_the_hash(load):
    same = (
        "- {Name: Pebble Tosser, RACE: Crag, type: Creature, preparation: 1, attack: 1, health: 3}"
    )
    assert load(same, builtin=True).hash == POOL.hash
    adder = f"- {{{CREATURE}, keywords: "
    assert load(adder + "[soar, venom]}", True) == load(adder + "[Venom, soar]}", True)
    assert load("game: 9Tales", builtin=True) == POOL
    changed = load(same.replace("3", "4"), builtin=True)
    assert (changed["pebble tosser"].health, len(changed)) == (4, len(POOL))
    assert changed.hash != POOL.hash


@pytest.mark.parametrize(
    ("card", "fault"),
    [
        (CREATURE.replace("ember", "embre"), "race: unknown race 'embre'; the nearest is 'ember'"),
        (CREATURE.replace("health: 1", "health: 0"), "health: a creature needs"),
        (CREATURE.replace("preparation: 1, ", ""), "preparation: is missing"),
        (f"{CREATURE}, keywords: [smsh]", "keywords[0]: unknown keyword"),
        (f"{CREATURE}, cast: [{{do: draw, amount: 1}}]", "cast: does not belong on a creature"),
        (f"{CREATURE}, on_death: [{{do: stun, to: chosen_enemy}}]", "on_death[0].to: only a spell"),
        (f"{CREATURE}, on_death: [{{do: stun, to: self}}]", "on_death[0].to: a spell or a dead"),
        (f"{CREATURE}, when_played: [{{do: stun, to: foe}}]", "when_played[0].to: only `when_b"),
        (f"{CREATURE}, on_death: [{{do: summon, card: A}}]", "on_death[0].card: unknown token"),
        (SPELL, "cast: is missing"),
        (f"{SPELL}, cast: [{{do: cancel}}]", "cast[0].do: only a quick spell"),
        (f"{SPELL}, cast: [{{do: draw, amount: lots}}]", "cast[0].amount: expected a whole"),
        (f"{SPELL}, cast: [{{do: stun, to: them}}]", "cast[0]: to: 'stun' cannot go to 'them'"),
        (f"{SPELL}, cast: [{'{do: draw, amount: 1}, ' * 17}]", "17 steps, and the limit is 16"),
        (
            f"{SPELL}, cast: [{{do: stun, to: chosen_enemy}}, {{do: stun, to: chosen_friend}}]",
            "cast[1].to: a spell has one choice",
        ),
    ],
)
def test_a_faulty_card_is_named_with_its_field(load, card, fault):
    with pytest.raises(ValueError, match=re.escape(f"mine.yaml: card 1 ('A'): {fault}")):
        load(f"races: [ember]\ncards: [{{{card}}}]")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "the file is empty"),
        ("cards: []", "no card that a deck could hold"),
        ("version: 2", "version: "),
        ("settings: {camp_size: 9}", "settings.camp_size: "),
        ("settings: {deck_size: 3}", "opening_hand: 4 is more than `deck_size`, 3"),
        (f"races: [ember]\ncards: [{{{CREATURE}}}, {{{CREATURE}}}]", "an earlier card"),
        ("- {name: Kitten, type: minion, cost: 1, attack: 1, health: 1}", "Nine Lives cards"),
    ],
)
def test_a_faulty_file_is_named(load, text, fault):
    with pytest.raises(ValueError, match=f"mine.yaml: .*{re.escape(fault)}"):
        load(text)


def test_the_starter_decks_are_legal_and_use_each_race_twice():
    races = Counter()
    for name in STARTER_DECKS:
        held = {POOL[card].race for card in dealt(Game((name, name), seed=0), 0)}
        assert held == set(name.split("_"))
        races.update(held)
    assert races == dict.fromkeys(POOL.races, 2)


def test_random_decks_are_legal_and_of_the_races_asked_for():
    pairs = set()
    for seed in range(30):
        game = Game((None, ["ember", "Gale+Ember"][seed % 2]), seed=seed)
        free, bound = (parse_deck("\n".join(dealt(game, s)), "dealt", POOL) for s in (0, 1))
        pairs.add(free.races)
        assert "ember" in bound.races
        assert seed % 2 == 0 or bound.races == ("ember", "gale")
    assert len(pairs) > 15


def test_a_pool_too_small_for_a_deck_says_so(load):
    with pytest.raises(ValueError, match="too few cards for a random deck"):
        Game(cards=load(f"races: [ember]\ncards: [{{{CREATURE}}}]"))


def test_a_deck_reads_the_same_however_it_is_typed():
    lines = [line.split(" ", 1) for line in STARTER.splitlines()[2:]]
    typed = "\r\n\r\n".join(f"{name.upper()} x{count}" for count, name in lines)
    for heading in ("", "My deck\n", "RACES: Crag & Ember\n", "Race to the top\n"):
        assert parse_deck(heading + typed, "d", POOL) == parse_deck(STARTER, "d", POOL)


@pytest.mark.parametrize(
    ("more", "faults"),
    [
        ("1 Rockfall", ["41 cards, and a deck has 40"]),
        ("3 Orrun, the Summit", ["4 copies of 'Orrun, the Summit', and the limit is 3"]),
        ("Kit", ["'Kit' is a token"]),
        ("Bog Leech", ["is a fen card, and `races` says crag, ember", "3 races (20 ember, 20"]),
        ("2 Second Sunrise\n1 The Mountain Turns", ["7 legendary cards, and the limit is 6"]),
    ],
)
def test_each_broken_limit_is_named(more, faults):
    with pytest.raises(ValueError, match=r"^mine\.txt") as error:
        parse_deck(f"{STARTER}{more}\n", "mine.txt", POOL)
    assert [fault for fault in faults if fault not in str(error.value)] == []


@pytest.mark.parametrize("line", ['{},"{}"', "{}.0;{}", "# {}x (1) {}", "Spells (3)\n{} {}"])
def test_a_deck_from_a_sheet_or_another_game_reads_the_same(line):
    typed = "\n".join(line.format(*row.split(" ", 1)) for row in STARTER.splitlines()[2:])
    assert parse_deck(f"Class act\n{typed}", "d", POOL) == parse_deck(STARTER, "d", POOL)
    with pytest.raises(ValueError, match=r"^d: line \d+: unknown card 'Rokfall'.*'Rockfall'$"):
        parse_deck(f"Mine\n{typed}".replace("Rockfall", "Rokfall"), "d", POOL)


def test_names_are_read_as_they_were_meant(load):
    def names(name):
        return list(load(f"races: [ember]\ncards: [{{{CREATURE}}}]".replace("A,", f"{name},")))

    assert names("\u201cHiss\u201d") == ["Hiss"]
    assert names('"\\ud83e\\udee8\\u200f"') == ["\U0001fae8\u200f"]
    with pytest.raises(ValueError, match="'Mouse #2' is cut short"):
        load("- name: Mouse #2")


def test_a_nine_lives_deck_is_refused_by_name():
    path = Path(ninelives_env.__file__).parent / "cards/decks/moon_hunt.txt"
    with pytest.raises(ValueError, match="is a Nine Lives deck"):
        Game((path, None))
