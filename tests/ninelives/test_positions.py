import copy
import json
import pickle

import jsonschema
import numpy as np
import pytest

from commands import ROOT
from ninelives_env import (
    LAYOUT,
    Game,
    IllegalMove,
    action_to_move,
    load_cards,
    move_to_action,
    observe_view,
)
from random_play import random_states

SCHEMA = json.loads((ROOT / "docs" / "position.schema.json").read_text())
BASE = {"class": "moon", "lanes": ["Radiator Napper"], "hand": ["Sleepwalker"], "traps": ["Puddle"]}


def position(mine=(), theirs=(), **keys):
    return {"players": [BASE | dict(mine), BASE | dict(theirs)], **keys}


def test_left_out_keys_take_their_defaults():
    loaded = Game.from_position({"players": [{"class": "Moon", "purr": 9}, {"class": "yard"}]})
    found = loaded.position()
    assert (found["turn"], found["active"], found["light"], found["yard_rules"]) == (1, 0, 2, [])
    assert [(p["lives"], p["max_purr"]) for p in found["players"]] == [(25, 8), (25, 0)]
    assert found["players"][1]["lanes"] == found["players"][1]["parts"] == [None] * 5


def test_a_loaded_charge_counts_even_on_a_card_that_gains_none():
    game = Game.from_position(position({"purr": 2, "hand": [{"card": "Hiss", "charge": 2}]}))
    game.play("play 0 them")
    assert game.position()["players"][1]["lives"] == 23 - game.cards["Hiss"].cast[0].amount


def test_positions_and_views_fit_the_published_schema():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    validator.validate(position())
    assert not validator.is_valid(position({"class": "sun"}))
    for game, moves in random_states(1):
        if len(moves) % 7 == 0 or game.over:
            validator.validate(game.position())
            validator.validate(game.view(0))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "position: expected"),
        ({"players": [{"class": "yard"}]}, r"players\[1\]: is missing"),
        (position(version=3), "version"),
        (position(light=5), "light: .*less than 5"),
        (position(turn=0), "turn: is 0 when"),
        (position(phase="over"), "result: is given"),
        (position(phase="items", turn=0), r"dig: this seat's item offer"),
        (position(yard_rules=["downpor"]), r"yard_rules\[0\].*'downpour'"),
        (position({"class": "mon"}), r"players\[0\].class.*'moon'"),
        (position({"live": 3}), r"players\[0\].*'live'.*'lives'"),
        (position({"lives": 10**6}), r"players\[0\].lives"),
        (position({"lives": -1}), r"players\[0\].lives"),
        (position({"purr": 1.5}), r"players\[0\].purr"),
        (position((), {"hand": ["His"]}), r"players\[1\].hand\[0\].*'Hiss'"),
        (position({"hand": ["Hiss"] * 9}), r"hand: holds at most 8"),
        (position({"hand": [None]}), r"hand\[0\]: null"),
        (position({"deck": ["Hiss"] * 65}), "deck: holds at most 64"),
        (position({"lanes": ["Hiss"]}), r"lanes\[0\]: 'Hiss' is not a minion"),
        (position({"traps": ["Hiss"]}), "is not a trap"),
        (position({"items": ["Magnit"]}), "'Magnet'"),
        (position({"last_spell": "Kitten"}), "is not a spell"),
        (position(choice={"lane": 3}), "choice: the mover has no minion"),
        (position(choice={"lane": 0}), "has nothing to choose"),
        (position(choice={"lane": 0, "item": "Box"}), "only Magnet"),
    ],
)
def test_a_bad_position_is_refused_by_field(data, message):
    with pytest.raises(ValueError, match=message):
        Game.from_position(data)


SIDE_CHANGES = [
    {"class": "robo"},
    *({key: 3} for key in ("lives", "purr", "max_purr", "wake", "fatigue")),
    *({key: True} for key in ("power_used", "light_held")),
    *({key: ["Kitten"]} for key in ("deck", "fallen", "shown")),
    {"dig": ["Hiss"]},
    {"items": ["Box"]},
    {"traps": []},
    {"traps_gathered": [True]},
    {"held": [2]},
    {"hand": [{"card": "Sleepwalker", "known": True}]},
    {"waiting_digs": ["dump"]},
    {"last_spell": "Hiss"},
    {"last_spell": {"card": "Hiss", "twin": True}},
    {"parts": [None, [1, 0]]},
    {"parts": [None, [0, 1]]},
    {"lanes": [None, "Radiator Napper"]},
    {"lanes": ["Battery Sleeper"]},
    *(
        {"lanes": [{"card": "Radiator Napper", **change}]}
        for change in (
            *({key: 5} for key in ("attack", "health", "full_health", "passing_attack")),
            *({key: True} for key in ("asleep", "gathered")),
            *({"keywords": [word]} for word in ("rush", "claws", "nine_lives", "neighbours")),
            {"keywords": ["rush"], "passing_keywords": ["rush"]},
        )
    ),
]
OWN_CHANGES = [
    {"hand": ["Hiss"]},
    {"hand": [{"card": "Sleepwalker", "charge": 1}]},
    {"hand": [{"card": "Sleepwalker", "twin": True}]},
    {"traps": ["Live Wire"]},
    {"deck": ["Hiss"]},
    {"dig": ["Puddle"]},
    {"dig": ["Puddle"], "dig_source": "deck"},
]


@pytest.mark.parametrize("encoding", ["compact", "features"])
def test_every_visible_fact_has_its_own_mark_on_the_observation(encoding):
    variants = [
        position(),
        *(position(change) for change in SIDE_CHANGES + OWN_CHANGES),
        *(position((), change) for change in SIDE_CHANGES),
        *(position(**{key: 1}) for key in ("active", "light", "moves", "first")),
        position(turn=3),
        position(choice={"lane": 0, "item": "Magnet"}),
        *(position(yard_rules=[rule]) for rule in ("lantern", "downpour", "dumpster", "draught")),
    ]
    seen = {Game.from_position(v).observe(0, encoding)["observation"].tobytes() for v in variants}
    assert len(seen) == len(variants)


def test_compact_columns_hold_what_their_names_say():
    data = position({"lives": 7}, {"lanes": [None, {"card": "Ghost", "health": 9}]}, active=1)
    game = Game.from_position(data)
    for seat, (near, far) in enumerate([("mine", "theirs"), ("theirs", "mine")]):
        seen = dict(zip(LAYOUT.fields, game.observe(seat, "compact")["observation"], strict=True))
        assert (seen[f"{near}.lives"], seen[f"{far}.lanes[1].health"]) == (7, 9)
        assert game.cards.names[seen[f"{far}.lanes[1].card"]] == "Ghost"
        assert seen["active"] == seat


def test_a_view_with_only_the_required_keys_can_be_observed():
    game = Game.from_position(position({"purr": 2, "deck": ["Hiss"]}, {"deck": ["Hiss"]}))
    theirs = {"class": "moon", "lanes": BASE["lanes"], "hand": [None], "traps": [None]}
    mine = BASE | {"purr": 2, "deck": ["Hiss"]}
    view = {"seat": 0, "players": [mine, theirs | {"deck": [None]}]}
    np.testing.assert_equal(observe_view(view), game.observe(0))


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, copy.copy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_whole_and_apart(clone):
    game = next(game for game, moves in random_states(2) if len(moves) == 30)
    twin, before = clone(game), game.position()
    twin.play(twin.legal_moves()[-1])
    assert game.position() == before
    game.play(game.legal_moves()[-1])
    assert game.position() == twin.position()


def test_each_move_has_one_action_index():
    assert [move_to_action(action_to_move(action)) for action in range(188)] == list(range(188))
    assert move_to_action(" Play 0  MY2") == move_to_action("play 0 my2") == 3
    for action in (-1, 188, 1.0, None):
        with pytest.raises(IllegalMove, match="0 to 187"):
            action_to_move(action)


def within(old, new):
    """Whether `new` says all that `old` does. It may have more keys."""
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_a_position_of_format_1_still_opens():
    stored = json.loads((ROOT / "tests/fixtures/position_v1.json").read_text())
    cards = load_cards(ROOT / "tests/fixtures/cards_v1.yaml", builtin=False)
    assert within(stored, Game.from_position(stored, cards).position())
