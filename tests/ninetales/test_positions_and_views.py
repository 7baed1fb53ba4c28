"""What a position may say, what a view hides, and what a redeal makes up."""

import json
import random
import re

import jsonschema
import numpy as np
import pytest

import ninelives_env
from commands import ROOT
from ninetales_env import LAYOUT, Batch, Game, load_cards, observe_view, parse_deck
from tales_support import camp, creature, finish_turn, game_with, play, player

FIXTURES = ROOT / "tests/fixtures"
FIXTURE_CARDS = load_cards(FIXTURES / "ninetales_cards_v1.yaml", builtin=False)
ZAP = {"card": "Zap", "seat": 0, "target": "them"}


def games_in_play(seed):
    game, chooser = Game(seed=seed), random.Random(seed)
    while not game.over:
        yield game
        game.play(chooser.choice(game.legal_moves()))


def test_positions_and_views_fit_the_published_schema():
    schema = json.loads((ROOT / "docs/ninetales-position.schema.json").read_text())
    validator = jsonschema.Draft202012Validator(schema)
    for index, game in enumerate(games_in_play(1)):
        if index % 9 == 0:
            validator.validate(game.position())
            validator.validate(game.view(1))
    assert not validator.is_valid({"players": [{"camp": [{"attack": -1}]}, {}]})


def test_a_stored_position_goes_on():
    stored = json.loads((FIXTURES / "ninetales_position_v1.json").read_text())
    game = Game.from_position(stored, FIXTURE_CARDS)
    assert game.position() == stored
    assert camp(play(game, "pass"), 1) == ["Icicle Knight 3/1"]


def test_a_stored_batch_goes_on():
    with np.load(FIXTURES / "ninetales_batch_state_v1.npz") as file:
        state = {key: value if value.ndim else value.item() for key, value in file.items()}
    batch, fresh = Batch(2, seed=9, cards=FIXTURE_CARDS), Batch(2, seed=0, cards=FIXTURE_CARDS)
    batch.set_state(state)
    for _ in range(30):
        fresh.step(fresh.random_actions())
    assert np.array_equal(batch.observation, fresh.observation)
    assert np.array_equal(batch.random_actions(), fresh.random_actions())


@pytest.mark.parametrize(
    ("mine", "position", "fault"),
    [
        ({"health": 0}, {}, "players[0].health: 0 ends the game"),
        ({"hand": ["Grnt"]}, {}, "players[0].hand[0]: unknown card 'Grnt'; the nearest is 'Grunt'"),
        ({"hand": [None]}, {}, "players[0].hand[0]: null stands only"),
        ({"hand": ["Zap"] * 41}, {}, "players[0].hand: holds at most 40"),
        ({"deck": ["Token"]}, {}, "players[0].deck[0]: a token"),
        ({"shown_races": ["pink"]}, {}, "players[0].shown_races[0]: unknown race"),
        ({"camp": [{"card": "Giant", "preparation": 5}]}, {}, "camp[0].preparation: more than"),
        ({"camp": [{"card": "Giant", "face_down": True}]}, {}, "camp[0].preparation: a creature"),
        ({"camp": [{"card": "Zap", "face_down": False}]}, {}, "camp[0].face_down: only a creature"),
        ({"camp": [{"card": "Zap", "attacking": True}]}, {}, "camp[0].attacking: a face-down"),
        ({"camp": [{"card": "Wall", "since": 2}]}, {}, "camp[0].since: is after"),
        ({"camp": [{"card": "Wall", "passing_attack": 2}]}, {}, "camp[0].passing_attack"),
        ({"camp": [{"card": "Wall", "health": 3, "full_health": 2}]}, {}, "camp[0].full_health"),
        ({"camp": [{"card": "Wall", "attacking": True}]}, {}, "camp[0].attacking: cannot be so"),
        ({"camp": [{"card": "Wall", "foe": 0}]}, {"phase": "defence_window"}, "camp[0].foe: an"),
        ({"camp": ["Wall"]}, {"phase": "mulligan"}, "camp[0]: the camp is empty"),
        ({"choice": {"levels": 1}}, {}, "players[0].choice: nothing is secret"),
        ({"choice": {"levels": 1}}, {"phase": "attackers"}, "choice.levels: 'level' is illegal"),
        ({"choice": {"attackers": [0]}}, {"phase": "attackers"}, "choice.attackers: 'attack 0'"),
        ({"choice": {"attackers": [0]}}, {"phase": "attackers", "initiative": 1}, "chooses first"),
        ({"choice": {"mulligan": [0]}}, {"phase": "mulligan"}, "choice.mulligan: is known only"),
        ({}, {"turn": 0}, "turn: is 0 in the mulligan"),
        ({}, {"phase": "over"}, "result: is given when"),
        ({}, {"phase": "attackers", "passes": 1}, "passes: nobody passes"),
        ({}, {"phase": "attackers", "cascade": [ZAP]}, "cascade: no spell"),
        ({}, {"cascade": [ZAP, ZAP]}, "cascade[1].seat: answers itself"),
        ({}, {"cascade": [ZAP], "active": 0}, "active: the cascade waits for seat 1"),
        ({}, {"cascade": [ZAP | {"target": "my0"}]}, "cascade[0].target: 'target my0' is illegal"),
        ({}, {"cascade": [ZAP | {"card": "Wall"}]}, "cascade[0].card: is not a spell"),
        ({}, {"cascade": [{"card": "Blast", "seat": 0}]}, "cascade[0].card: a slow spell"),
        ({}, {"cascade": [{"card": "Slay", "seat": 0}]}, "cascade[0].card: has no legal target"),
        ({}, {"cascade": [ZAP | {"seat": n % 2} for n in range(16)]}, "cascade: resolves as soon"),
        ({}, {"version": 2}, "version"),
    ],
)
def test_an_impossible_position_is_refused_by_field(mine, position, fault):
    with pytest.raises(ValueError, match=f"^position: .*{re.escape(fault)}"):
        game_with(mine, **position)


def test_what_belongs_elsewhere_is_refused():
    with pytest.raises(ValueError, match="of Nine Lives"):
        Game.from_position({"players": [{"class": "yard"}, {"class": "moon"}]})
    with pytest.raises(ValueError, match="expected a 9Tales pool"):
        Game(cards=ninelives_env.load_cards())
    with pytest.raises(ValueError, match="seat: is missing"):
        observe_view(Game(seed=0).position())
    with pytest.raises(ValueError, match="yard_rules: 9Tales has none"):
        Batch(1, yard_rules=["lantern"])
    with pytest.raises(ValueError, match="'cpu' only"):
        Batch(1, device="cuda")


def test_every_face_down_card_looks_the_same_ready_or_not():
    views = []
    for card in ("Giant", "Zap", "Blast", "Ambush"):
        game = play(game_with({"hand": [card]}), "play 0")
        views.append([game.view(1), finish_turn(game).view(1), finish_turn(game).view(1)])
    assert all(view == views[0] for view in views)
    shown = {"card": None, "face_down": True, "since": 1, "preparation": None, "progress": 3}
    assert views[0][-1]["players"][0]["camp"][0] == shown


def test_a_redeal_keeps_to_the_deck_limits_and_to_what_has_been_shown():
    for index, game in enumerate(games_in_play(2)):
        guess = game.redeal(0, seed=index).position()
        enemy = guess["players"][1]
        slots = [entry for entry in enemy["camp"] if entry]
        names = [*enemy["hand"], *enemy["deck"], *enemy["cemetery"]]
        names += [entry["card"] for entry in slots if not game.cards[entry["card"]].token]
        names += [spell["card"] for spell in guess["cascade"] if spell["seat"] == 1]
        deck = parse_deck("\n".join(names), "redeal", game.cards)
        assert set(enemy["shown_races"]) <= set(deck.races)
        for entry in (entry for entry in slots if entry["face_down"]):
            printed = game.cards[entry["card"]].preparation
            assert entry["preparation"] == max(0, printed - entry["progress"])


def test_a_redeal_guesses_a_confirmed_choice():
    game = game_with({"camp": ["Grunt", "Wall"]}, phase="attackers", active=1)
    guesses = {tuple(player(game.redeal(1, seed), 0)["choice"]["attackers"]) for seed in range(24)}
    assert guesses == {(), (0,), (1,), (0, 1)}


def test_the_hints_count_the_observers_own_choice():
    cards = {"Ram": creature(5, 2, keywords=["smash"])}
    attackers = [{"card": name, "attacking": True} for name in ("Ram", "Wall")]
    game = game_with({"camp": ["Grunt"]}, {"camp": attackers}, cards=cards, phase="defenders")

    def hints(*paths):
        seen = game.observe(0, "compact")["observation"]
        return [seen[LAYOUT.fields.index(f"hints[0].{path}")] for path in paths]

    assert hints("damage_due", "at_home", "slots[0].engaged") == [6, 1, 0]
    game.play("block 0 0")
    assert hints("damage_due", "health_after", "at_home") == [4, 16, 0]
    assert hints("slots[0].foe_attack", "slots[0].dies", "slots[0].kills") == [5, 1, 1]
