"""Positions and views of format 2, and under other settings."""

import json

import jsonschema
import numpy as np
import pytest

from commands import ROOT
from ninelives_env import Game, observe_view
from ninelives_env.positions.schema import Choice, Grant, HandCard, Minion, Player, Position
from support import game_with, lane, lives, minion, play, player, pool_from
from wider_cards import GENRE, ODD, WIDER, WIDER_FILE, moments, wide

SCHEMA = json.loads((ROOT / "docs/position.schema.json").read_text())
FIXTURES = ROOT / "tests/fixtures"


def keys_in(data, holder=""):
    """Each key that says something, with the key that holds it."""
    for key, value in data.items() if isinstance(data, dict) else ((holder, v) for v in data):
        if value and isinstance(data, dict):
            yield f"{holder}.{key}"
        if isinstance(value, dict | list):
            yield from keys_in(value, key)


def assert_round_trips(game, move):
    position = json.loads(json.dumps(game.position()))
    loaded = Game.from_position(position, game.cards)
    assert loaded.position() == position
    for seat in range(2):
        view, seen = game.view(seat), game.observe(seat, "compact", version=2)
        assert loaded.view(seat) == view
        np.testing.assert_equal(loaded.observe(seat, "compact", version=2), seen)
        del view["legal_moves"]
        np.testing.assert_equal(observe_view(view, game.cards, "compact", version=2), seen)
    assert play(loaded, move).position() == play(game.__copy__(), move).position()


def test_every_new_key_comes_up_and_round_trips():
    written = set()
    for cards, seed in [*((WIDER, seed) for seed in range(8)), *((ODD, seed) for seed in range(4))]:
        for count, (game, move) in enumerate(moments(cards, seed)):
            keys = set(keys_in(game.view(game.to_move)))
            if count % 6 == 0 or ".choice" in keys or keys - written:
                assert_round_trips(game, move)
            written |= keys
    first = {*keys_in(json.loads((FIXTURES / "position_v1.json").read_text()))}
    models = {"players": Player, "lanes": Minion, "hand": HandCard, "grants": Grant}
    wanted = {
        f"{holder}.{field.alias or name}"
        for holder, model in (models | {"choice": Choice, "": Position}).items()
        for name, field in model.model_fields.items()
    }
    elsewhere = {"players.own_and_aura_keywords", ".result", ".random_state"}
    basic = {"silenced", "deep_sleep", "light_held", "aura_attack", "aura_health", "fatigue"}
    basic |= {"cost_change"}
    assert {
        key for key in wanted - written - first - elsewhere if key.split(".")[1] not in basic
    } == set()


@pytest.mark.parametrize("seed", range(3))
def test_the_genre_pool_round_trips(seed):
    for game, move in moments(GENRE, seed, turns=20):
        assert_round_trips(game, move)


def test_format_2_fits_the_published_schema():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for cards in (WIDER, ODD):
        for count, (game, _) in enumerate(moments(cards, 1, turns=8)):
            if count % 9 == 0 or game.position()["choice"]:
                validator.validate(game.view(game.to_move))


def test_a_position_of_format_2_still_opens():
    stored = json.loads((FIXTURES / "position_v2.json").read_text())
    assert stored["version"] == 2
    assert Game.from_position(stored, WIDER).position() == stored


def test_a_basic_game_is_written_with_the_keys_of_format_1_alone():
    stored = json.loads((FIXTURES / "position_v1.json").read_text())
    for game, _ in moments(None, 0):
        position = game.position()
        assert (position["version"], list(position)) == (1, list(stored))
        assert not {"armour", "played", "cards_drawn"} & position["players"][0].keys()
        assert not {"options", "power_cost"} & game.view(0).keys()
        assert (position["choice"] or {"lane": 0, "item": 0}).keys() == {"lane", "item"}


def test_a_basic_pool_takes_the_later_state_from_a_position():
    game = game_with({"lanes": [minion("Kitten", keywords=["double_strike"])]}, {"armour": 1})
    assert game.position()["version"] == 2
    assert lives(play(game, "bell")) == (25, 24)


def test_a_minion_has_its_printed_keywords_unless_told_otherwise():
    lanes = ["Adder", minion("Adder", keywords=["shield"]), minion("Adder", silenced=True)]
    game = wide({"lanes": lanes})
    assert [lane(game, n)["keywords"] for n in range(3)] == [["poison", "shield"], ["shield"], []]


def test_what_auras_give_is_worked_out_and_kept_apart():
    game = wide({"lanes": ["Adder", "Ward", "Filler", "Tutor"], "keywords": ["elusive"]})
    assert (lane(game, 0)["aura_keywords"], lane(game, 0)["own_and_aura_keywords"]) == (
        [],
        ["poison"],
    )
    assert lane(game, 2)["keywords"] == lane(game, 2)["aura_keywords"] == ["poison"]
    assert player(game)["own_and_aura_keywords"] == ["elusive"]
    assert player(game)["modifiers"] == {"spell_damage": 1, "power_cost": -1}
    assert_round_trips(game, "bell")


def test_a_view_gives_the_cost_that_the_power_then_takes():
    game = wide({"lanes": ["Tutor"]})
    assert (game.view(0)["power_cost"], "power_cost" in game.view(1)) == (1, False)
    assert player(play(game, "power my1"))["purr"] == 7


def test_the_power_cost_that_a_caller_states_stands():
    view = game_with({"purr": 1}).view(0)
    del view["legal_moves"]
    cards = game_with().cards
    assert observe_view(view, cards)["action_mask"].sum() == 1
    assert observe_view(view | {"power_cost": 1}, cards)["action_mask"].sum() == 6


def test_a_view_gives_the_options_while_one_is_due():
    game = play(wide({"hand": ["Fork"]}, {"lanes": ["Filler"]}), "play 0")
    texts = ["Deal 3 damage to an enemy minion.", "Gain 4 armour."]
    assert game.view(0)["options"] == game.view(1)["options"] == texts
    view = play(game, "dig 0").view(0)
    assert "options" not in view
    assert view["choice"] == {"lane": None, "item": None, "card": "Fork", "question": "choice"}


@pytest.mark.parametrize(
    ("choice", "moves"),
    [
        ({"card": "Fork"}, ["dig 0", "dig 1"]),
        ({"card": "Fork", "option": 0}, ["choose their1"]),
        ({"card": "Shove", "aim": "my0"}, ["choose their1"]),
        ({"lane": 0}, ["dig 0", "dig 1", "dig 2"]),
    ],
)
def test_the_question_follows_from_the_answers_so_far(choice, moves):
    game = wide({"lanes": ["Waverer"]}, {"lanes": {1: "Filler"}}, choice=choice)
    assert game.legal_moves() == moves


def test_the_buffs_of_a_hidden_card_are_hidden():
    buffed = {"card": "Filler", "buff_attack": 2, "buff_keywords": ["shield"]}
    assert wide(None, {"hand": [buffed]}).view(0) == wide(None, {"hand": ["Adder"]}).view(0)
    known = wide(None, {"hand": [buffed | {"known": True}]}).view(0)
    assert buffed.items() <= known["players"][1]["hand"][0].items()


def test_the_previews_show_second_strikes():
    game = wide(
        {"lanes": ["Twin Paw"]}, {"lanes": [minion("Filler", attack=0, health=2), "Twin Paw"]}
    )
    view = game.view(0)
    assert [(hit["lane"], hit["target"]) for hit in view["volley"]] == [(0, "their0"), (0, "them")]
    assert view["threat_strikes"] == [{"lane": 1, "target": "me", "damage": 2}] * 2
    assert view["threat"] == 4


@pytest.mark.parametrize(
    ("counts", "seconds"),
    [
        ("own_turns", [30, 30, 30, 30, 30, 45, 45, 60, 60, 75]),
        ("all_turns", [30, 30, 30, 45, 60, *[75] * 5]),
    ],
)
def test_the_timer_counts_the_turns_that_the_setting_names(counts, seconds):
    game = Game(cards=pool_from(f"settings: {{timer_counts: {counts}}}", WIDER_FILE), seed=0)
    found = {}
    while game.turn < 10:
        found[game.turn] = game.view(0)["turn_seconds"]
        game.play(game.legal_moves()[-1])
    assert list(found.values()) == seconds


def test_the_defaults_follow_the_settings():
    game = game_with({"purr": 12}, cards=ODD)
    assert (lives(game), player(game)["max_purr"], game.position()["light"]) == ((12, 12), 10, 1)


def holding(**keys):
    return {"lanes": [minion("Flincher", **keys)]}


@pytest.mark.parametrize(
    ("mine", "keys", "message"),
    [
        ({"lanes": {3: "Filler"}}, {}, r"players\[0\].lanes\[3\]: the pool's `lanes` is 3"),
        ({"parts": {4: [1, 1]}}, {}, r"parts\[4\]: the pool's `lanes` is 3"),
        ({}, {"light": 3}, "light: the pool's `lanes` is 3"),
        ({"hand": ["Filler"] * 7}, {}, "hand: the pool's `hand_size` is 6"),
        ({}, {"phase": "mulligan", "turn": 0}, "phase: the pool's `mulligan` is off"),
        ({"dig": ["Cloak"]}, {"phase": "items", "turn": 0}, "phase: the pool's `item_offer`"),
        ({"keywords": ["rush"]}, {}, r"players\[0\].keywords\[0\]: unknown owner keyword"),
        ({"modifiers": {"spel_damage": 1}}, {}, "modifiers.*'spell_damage'"),
        ({"played": ["Filer"]}, {}, r"played\[0\]: .*'Filler'"),
        ({"died": ["Filler"] * 13}, {}, "died: holds at most 12"),
        ({"grants": [{}]}, {}, r"players\[0\].grants\[0\]: needs one of"),
        ({"grants": [{"card": "Will"}] * 5}, {}, "grants: holds at most 4"),
        ({"grants": [{"card": "Will", "item": "Cloak"}]}, {}, "only one of"),
        (holding(grants=[{"card": "Filler"}]), {}, r"lanes\[0\].grants\[0\]: 'Filler' grants no"),
        (holding(grants=[{"card": "Will", "ability": 1}]), {}, "no ability with the number 1"),
        (holding(grants=[{"card": "Sift"}]), {}, "'Sift' grants no ability"),
        (holding(spent=[1]), {}, r"lanes\[0\].spent: ability 1 of 'Flincher'"),
        (holding(passing_keywords=["poison"]), {}, "passing_keywords: .* only by `grants`"),
        ({"hand": [{"card": "Fork", "buff_attack": 1}]}, {}, r"hand\[0\]: only a minion"),
        ({"waiting_dig_filters": [{"card": "Sift"}]}, {}, r"filters\[0\]: no dig for cards waits"),
        (
            {"waiting_digs": ["dump"], "waiting_dig_filters": [{"card": "Will"}]},
            {},
            "no dig filter",
        ),
        ({}, {"choice": {}}, "choice: needs a lane, or"),
        ({}, {"choice": {"card": "Will"}}, "choice: 'Will' has nothing to choose"),
        ({}, {"choice": {"card": "Fork", "option": 0}}, "'Fork' has nothing to choose"),
        ({}, {"choice": {"card": "Fork", "option": 2}}, "choice: option: 'Fork' cannot"),
        ({}, {"choice": {"card": "Shove", "aim": "them"}}, "choice: aim: 'Shove' cannot"),
        ({}, {"choice": {"card": "Waverer"}}, "choice: lane: is missing"),
        (holding(), {"choice": {"card": "Fork", "lane": 0}}, "only Magnet and a minion's own"),
        ({}, {"choice": {"power": "yard", "twin": True}}, "only a spell has"),
    ],
)
def test_what_cannot_be_held_is_refused_by_field(mine, keys, message):
    with pytest.raises(ValueError, match=message):
        game_with(mine, cards=ODD, **keys)
