import json
import random
from itertools import islice

import numpy as np
import pyspiel
import pytest

from examples.openspiel_ismcts import Bot
from ninelives_env import Game
from ninelives_env.spiel import NAME, NineLivesGame
from support import RULE_CARDS, game_with
from wider_cards import ODD, WIDER

LOOKS = [
    f"{what}_{form}"
    for what in ("information_state", "observation")
    for form in ("string", "tensor")
]


def states(game, seed):
    state, chooser = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        if not state.is_chance_node():
            yield state
        state.apply_action(chooser.choice(state.legal_actions()))
    yield state


def test_openspiels_own_checks_pass():
    game = pyspiel.load_game(f"{NAME}(deck_0=moon,yard_rules=lantern+downpour)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    position = next(states(game, 0)).game.position()
    assert position["players"][0]["class"] == "moon"
    assert sorted(position["yard_rules"]) == ["downpour", "lantern"]


def test_it_is_the_game_of_its_seed():
    *_, last = states(pyspiel.load_game(NAME), 1)
    history = last.history()
    game = Game(seed=int.from_bytes(history[:4]))
    for action in history[4:]:
        game.play(action)
    assert game.position() == last.game.position()
    assert (last.returns()[game.winner], sum(last.returns())) == (1, 0)


def test_a_resampled_state_looks_the_same_and_keeps_no_secret():
    sampler, known, other_hands = random.Random(0).random, set(), []
    for state in states(pyspiel.load_game(NAME, {"yard_rules": "random"}), 2):
        if not state.is_terminal():
            seat = state.current_player()
            other = state.resample_from_infostate(seat, sampler)
            for look in LOOKS:
                assert getattr(other, look)(seat) == getattr(state, look)(seat)
            assert other.legal_actions() == state.legal_actions()
            hands = [each.game.position()["players"][1 - seat]["hand"] for each in (state, other)]
            other_hands.append(hands[0] != hands[1])
            known.add(state.information_state_string(seat))
    assert len(known) == len(other_hands)
    assert np.mean(other_hands) > 0.5


def test_the_information_state_remembers_the_order_of_moves():
    position = game_with({"hand": ["Kitten", "Kitten"], "purr": 8}, {}).position()
    state = Bot(cards=RULE_CARDS).game.state_from_view(
        Game.from_position(position, RULE_CARDS).view(0)
    )
    first, second = [a for a in state.legal_actions() if "play 0" in state.action_to_string(a)][:2]
    one, other = state.child(first).child(second), state.child(second).child(first)
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_string(0) != other.information_state_string(0)


def test_the_information_state_is_the_seats_events_and_goes_on_after_a_resample():
    def told(state):
        return [*map(json.loads, state.information_state_string(0).splitlines()[1:])]

    def filled(events):
        return [{key: x for key, x in event.items() if x or key == "seat"} for event in events]

    *_, state = islice(states(pyspiel.load_game(NAME, {"events": 8}), 3), 20)
    assert told(state) == filled(state.game.events(0))
    tensor = np.reshape(state.information_state_tensor(0)[-8 * 12 :], (8, 12))
    scaled = state.game.observe(0, events=8)["events"] / Game.core.events.scales(state.game.cards)
    np.testing.assert_allclose(tensor, scaled)
    other = state.resample_from_infostate(0, random.Random(0).random)
    opening = len(other.game.events(0))
    other.apply_action(other.legal_actions()[0])
    assert told(other) == told(state) + filled(other.game.events(0)[opening:]) != told(state)


def test_openspiels_ismcts_plays_a_turn_to_its_win():
    game = game_with({"lanes": ["Kitten"], "hand": ["Kitten"], "purr": 1, "deck": []}, {"lives": 1})
    bot = Bot(0, game.cards, rollouts=30)
    while not game.over and game.to_move == 0:
        game.play(bot.move(game.view(0)))
    assert game.winner == 0


def test_a_bad_parameter_is_named():
    with pytest.raises(ValueError, match="yard rule 'rain'"):
        pyspiel.load_game(NAME, {"yard_rules": "rain"})


@pytest.mark.parametrize("cards", [WIDER, ODD], ids=["wider", "odd"])
def test_the_whole_grammar_is_played_and_resampled(cards):
    game, sampler = NineLivesGame({"deck_0": "yard"}, cards), random.Random(0).random
    asked = 0
    for state in islice(states(game, 0), 150):
        if not state.is_terminal():
            seat = state.current_player()
            view = state.game.view(seat)
            asked += view["choice"] is not None
            for other in (state.resample_from_infostate(seat, sampler), game.state_from_view(view)):
                assert other.observation_string(seat) == state.observation_string(seat)
    assert asked
