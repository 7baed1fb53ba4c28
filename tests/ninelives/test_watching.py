"""Scenes, and a move's steps and log."""

import json
import random

import pytest

from ninelives_env import Game, IllegalMove
from ninelives_env.engine.state import LASTING_WORDS
from ninelives_env.watching.prospects import prospects
from ninelives_env.watching.scene import Eye, scene_of
from ninelives_env.watching.trace import trace
from playing import log, table, told
from random_play import random_pool
from support import minion


@pytest.mark.parametrize("seed", range(6))
def test_the_steps_end_where_the_move_does_and_name_no_unseen_card(seed):
    game = Game(seed=seed, yard_rules=None, cards=random_pool(seed) if seed else None)
    chooser, seen = random.Random(seed), ""
    while not game.over and game.turn < 16:
        move = chooser.choice(game.legal_moves())
        last = trace(game, move)[-1].state
        seen += json.dumps(game.view(0))
        steps = told(game, move)
        assert last["words"][0, :LASTING_WORDS].tolist() == game._words[:LASTING_WORDS].tolist()
        assert steps[-1]["scene"] == scene_of(game, Eye(0))
        if not seed:  # random cards' texts name one another
            sent, seen = json.dumps(steps), seen + json.dumps(game.view(0))
            unseen = [name for name, card in game.cards.items() if not card.token]
            assert [name for name in unseen if name in sent and name not in seen] == []


def test_an_illegal_move_is_not_traced():
    with pytest.raises(IllegalMove):
        trace(table(), "play 0 my0")


@pytest.mark.parametrize(
    ("theirs", "moves", "other_theirs", "other_moves"),
    [
        ({"hand": ["Pit", "Net"]}, ["play 0"], {"hand": ["Net", "Jolt"]}, ["play 0"]),
        ({"dig": ["Pit", "Aunt"]}, ["dig 0"], {"dig": ["Jolt", "Net"]}, ["dig 1"]),
        ({"dig": ["Pit"]}, ["bell", "bell"], {"dig": ["Jolt"], "deck": ["Net"] * 10}, ["bell"] * 2),
    ],
)
def test_the_enemys_secrets_change_nothing_that_is_told(theirs, moves, other_theirs, other_moves):
    one = told(table(None, theirs, active=1), *moves)
    assert one == told(table(None, other_theirs, active=1), *other_moves)


def test_the_enemys_opening_choices_are_not_told():
    one = told(Game(seed=3, first=1), "dig 0", "dig 0", "mulligan")
    assert one == told(Game(seed=3, first=1), "dig 2", "dig 0", "mulligan 0 2")


def test_the_volley_is_told_strike_by_strike_with_all_that_it_sets_off():
    mine = {"lanes": {0: "Brute", 1: "Aunt", 3: "Brute"}, "dig": ["Jolt", "Net"]}
    steps = told(table(mine, {"lanes": ["Martyr"], "traps": ["Pit"]}), "bell")
    assert log(steps) == [
        "You ring the bell.",
        "The open dig gives Jolt.",
        "Brute hits Tom's Martyr for 4.",
        "Tom's Martyr falls.",
        "Martyr: you lose 2 lives.",
        "Aunt hits Tom for 1.",
        "Tom's trap Pit fires.",
        "Your Aunt falls.",
        "Brute hits Tom for 3.",
        "The light moves to lane 4.",
        "Turn 2",
        "Tom draws a card.",
    ]
    assert [step["scene"]["them"]["lives"] for step in steps if step["kind"] == "strike"] == [
        25,
        24,
        21,
    ]


def test_a_scene_has_the_live_numbers():
    hand = [{"card": "Sleeper", "charge": 2}, {"card": "Jolt", "charge": 3}]
    lanes = {1: "Aunt", 2: minion("Brute", keywords=["rush"]), 4: "Patron"}
    me = scene_of(table({"hand": hand, "lanes": lanes}), Eye(0))["me"]
    sleeper, jolt = me["hand"]
    assert (sleeper["attack"], sleeper["health"]) == (3, 4)
    assert (jolt["cost"], jolt["printed_cost"]) == (2, 3)
    assert "Deal 5 damage" in jolt["text"]
    keys = ("strike", "from_neighbours", "from_light", "gained")
    assert [me["lanes"][2][key] for key in keys] == [5, 1, 1, ["Rush"]]


def strikes(game, side):
    return [face and face["strike"] for face in scene_of(game, Eye(0))[side]["lanes"]]


@pytest.mark.parametrize(
    ("mine", "position", "expected"),
    [
        ({}, {}, [3, 3, 3, 4, 3]),
        ({}, {"light": 4}, [4, 3, 3, 3, 3]),
        ({}, {"active": 1}, [3, 3, 4, 3, 3]),
        ({}, {"yard_rules": ["lantern"]}, [3, 3, 4, 3, 3]),
        ({"light_held": True}, {}, [3, 3, 4, 3, 3]),
    ],
)
def test_an_enemy_shows_its_attack_with_the_light_where_it_will_be(mine, position, expected):
    game = table(mine, {"lanes": ["Brute"] * 5}, **position)
    assert strikes(game, "them") == expected
    assert [hit["damage"] for hit in game.view(0)["threat_strikes"]] == expected


def test_a_sleeper_or_a_passing_buff_shows_the_strike_that_then_lands():
    asleep = minion("Brute", asleep=True)
    theirs = {0: minion("Brute", asleep=True, deep_sleep=True)}
    theirs[1] = minion("Brute", attack=5, passing_attack=2)
    game = table({"lanes": {2: asleep, 4: asleep}}, {"lanes": theirs})
    assert scene_of(game, Eye(0))["next_light"] == 3
    assert strikes(game, "me") == [None, None, 3, None, 4]
    assert strikes(game, "them") == [4, 3, None, None, None]
    steps = told(game, *["bell"] * 4)
    hits = [int(line[-2]) for line in log(steps) if " hits " in line]
    assert hits == [3, 3, 4, 4, 3]
    until_it_strikes = steps[: [step["source"] for step in steps].index("my4")]
    assert {step["scene"]["me"]["lanes"][4]["strike"] for step in until_it_strikes} == {4}


def test_the_log_names_the_rule_that_no_card_explains():
    lanes = {0: minion("Brute", health=1, asleep=True), 1: minion("Aunt", asleep=True)}
    mine = {"class": "basement", "wake": 2, "lanes": lanes}
    game = table(mine, turn=2, yard_rules=["downpour", "dumpster"])
    assert log(told(game, "bell"))[2:] == [
        "Turn 3",
        "Downpour: your Brute falls.",
        "Downpour: your Aunt loses 1 health.",
        "Dumpster puts the fallen minion under your deck.",
        "Wake 3: your Ghost comes out in lane 1.",
        "Tom draws a card.",
    ]
    assert not [line for line in log(told(game, "bell", "bell")) if "Downpour" in line]


def test_prospects_give_targets_refusals_and_who_would_fall():
    game = table({"purr": 2, "hand": ["Jolt", "Pit"], "lanes": ["Brute"]}, {"lanes": ["Aunt"]})
    ahead = prospects(game, 0)
    assert {"move": "power my1", "source": "power", "target": "my1"} in ahead["moves"]
    assert {"move": "play 1", "source": "play 1", "target": None} in ahead["moves"]
    assert ahead["refusals"] == {"play 0": "it costs more purr than is left"}
    assert ahead["felled"] == ["their0"]
