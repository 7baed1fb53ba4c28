"""How the card table describes cards of the wider grammar, in both versions' columns."""

import csv

import numpy as np
import pytest

from commands import ROOT
from ninelives_env import LAYOUTS, load_cards, vary_cards

FIRST, ALL = (list(layout.card_columns) for layout in LAYOUTS)


@pytest.fixture
def described(tmp_path):
    def describe(*rows, columns=ALL):
        cards = []
        for index, row in enumerate(rows):
            body = (
                {"type": "spell"} if "cast" in row else {"type": "minion", "attack": 1, "health": 1}
            )
            cards.append({"name": f"Card {index}", "cost": 1, **body, **row})
        cards.append({"name": "Cub", "type": "minion", "cost": 1, "attack": 1, "health": 1})
        cards[-1]["tags"] = "Beast"
        with open(tmp_path / "cards.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, list({key: 0 for card in cards for key in card}))
            writer.writeheader()
            writer.writerows(cards)
        pool = load_cards(tmp_path / "cards.csv")
        table = (pool.all_features[pool.row(card["name"])].tolist() for card in cards[:-1])
        return [
            {c: value for c, value in zip(columns, row, strict=False) if value} for row in table
        ]

    return describe


@pytest.mark.parametrize(
    ("wide", "basic"),
    [
        ("destroy chosen enemy minion with attack <= 3", "destroy chosen_enemy"),
        (
            "damage 3 to 2 random enemy minions",
            "damage 3 to random_enemy; damage 3 to random_enemy",
        ),
        ("repeat 2 (damage 1 to random_foe)", "damage 1 to random_foe; damage 1 to random_foe"),
        ("damage 2 to all enemy characters", "damage 2 to all_enemies; damage 2 to enemy_owner"),
        (
            "damage 5 to chosen_any if friendly Beast else damage 3 to chosen_any",
            "damage 3 to chosen_any",
        ),
        ("choose one: (draw 2) or (damage 1 to all_enemies)", "draw 2"),
        ("gain_armour 5", "heal 5 to my_owner"),
        ("fetch 2 random Beasts in my deck", "draw 2"),
        ("give shield to chosen_friend", "give nine_lives to chosen_friend"),
        ("draw 1 for each damaged friendly character", "draw 2"),
        ("set_health 1 to all_minions", "damage 2 to all_minions"),
    ],
)
def test_version_1_describes_the_nearest_basic_card_and_version_2_tells_them_apart(
    described, wide, basic
):
    pair = {"cast": wide}, {"cast": basic}
    assert described(*pair, columns=FIRST)[0] == described(*pair, columns=FIRST)[1]
    later = described(*pair)
    assert later[0] != later[1] or wide.startswith(("damage 3 to 2", "damage 2 to all"))


def test_a_trigger_stands_in_as_the_nearest_short_one(described):
    wide = {"triggers": "when friendly Beast dies once a turn: buff +2/+1 self"}
    first, second = described(wide, {"ally_death": "buff +2/+1 self"}, columns=FIRST)
    assert first == second
    assert described(wide)[0].items() >= {"on_died": 1, "hears_friend": 1, "once_a_turn": 1}.items()


def test_version_2_has_keywords_bounds_durations_and_options(described):
    rows = described(
        {"keywords": "poison, Spell Damage +2"},
        {"cast": "destroy all minions with attack > 4"},
        {"cast": "give immune to my_owner until next_turn"},
        {"cast": "choose one: (draw 2) or (damage 3 to all_enemies)"},
    )
    expected = (
        {"poison": 1, "spell_damage": 2},
        {"attack_at_least": 5},
        {"gives_immune": 1, "until_next_turn": 1},
        {"choose_one": 1, "option_0_gains": 2, "option_1_harms": 3},
    )
    assert [{c: row[c] for c in row if c not in FIRST} for row in rows] == list(expected)


def test_a_tag_has_the_same_columns_on_a_card_and_in_a_filter(described):
    tagged, wanting, other = described(
        {"tags": "BEAST"}, {"cast": "buff +1/+1 all friendly Beasts"}, {"tags": "Robot"}
    )
    tags = [{c for c in row if "tag_" in c} for row in (tagged, wanting, other)]
    assert len(tags[0]) == 2
    assert tags[1] == {f"wants_{column}" for column in tags[0]}
    assert tags[2] != tags[0]


def test_generated_cards_of_the_whole_grammar_are_all_described():
    genre = load_cards(ROOT / "benchmarks/genre_cards.csv", builtin=False)
    pool, _ = vary_cards(genre, 300, 0.5, seed=0)
    spells = [pool.row(name) for name, card in pool.items() if card.cast]
    effects = pool.all_features[spells, FIRST.index("steps_on_play") :]
    assert effects.any(axis=1).all()
    assert np.mean(pool.features[spells, FIRST.index("steps_on_play")] > 0) > 0.85
