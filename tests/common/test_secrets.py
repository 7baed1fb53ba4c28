"""Nothing that a seat cannot see reaches its view, its observation or its mask."""

import copy
import itertools
import json
import random

import numpy as np
import pytest

from both_games import WHOLE_GRAMMAR, all_seen_by, each_game, each_game_with_seeds
from ninelives_env import Game
from random_play import random_states
from support import genre_pool


@each_game
def test_changing_what_is_hidden_changes_nothing_seen(subject):
    seeds = range(12 if subject.package.Game is Game else 4)
    phases = [subject.check_secrets(subject.random_states(seed), seed) for seed in seeds]
    assert set().union(*phases) == set(subject.phases)


@pytest.mark.parametrize("seed", range(12))
def test_nor_does_it_with_the_whole_grammar(seed):
    assert "over" in WHOLE_GRAMMAR.check_secrets(WHOLE_GRAMMAR.random_states(seed), seed)


@pytest.mark.parametrize(
    "path",
    [
        ("extras", "hand_buffs", "attack"),
        ("extras", "hand_buffs", "health"),
        ("extras", "hand_buffs", "keywords"),
        ("marks", "cost_change"),
    ],
    ids=".".join,
)
def test_that_check_catches_a_leak_of_what_is_on_a_hidden_card(path):
    class LeakyGame(Game):
        def _look(self, seat):
            sight = super()._look(seat)
            shown, real = sight.record[0][f"their_{path[0]}"], self._state[0][path[0]][1 - seat]
            for field in path[1:]:
                shown, real = shown[field], real[field]
            shown[:] = real
            return sight

    with pytest.raises(AssertionError, match="a secret shows"):
        WHOLE_GRAMMAR.check_secrets(random_states(0, genre_pool(), LeakyGame), 0)


@each_game_with_seeds(lives=6, tales=2, whole_grammar=6)
def test_a_redeal_depends_on_the_view_alone_and_can_be_played(subject, seed):
    chooser = random.Random(seed)
    for game, _ in subject.random_states(seed):
        seat = chooser.randrange(2)
        redealt = game.redeal(seat, 5)
        position = redealt.position()
        other = subject.with_secrets_replaced(game, seat, chooser)
        assert other.redeal(seat, 5).position() == position
        assert game.from_position(position, game.cards).position() == position
        while not redealt.over:
            redealt.play(chooser.choice(redealt.legal_moves()))


@each_game
def test_redeals_vary_the_hidden_hand_and_the_order_of_the_own_deck(subject):
    game = subject.package.Game(seed=0, first=1)
    players = [game.redeal(0, seed).position()["players"] for seed in range(8)]
    assert len({json.dumps(theirs["hand"]) for _, theirs in players}) == 8
    assert len({tuple(mine["deck"]) for mine, _ in players}) == 8
    assert len({tuple(sorted(mine["deck"])) for mine, _ in players}) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_no_opening_choice_shows_before_both_seats_have_finished(first):
    def with_events(game, seat):
        return all_seen_by(game, seat), game.events(seat)

    start, seen = Game(seed=3, first=first), {0: [], 1: []}
    for item, swap in itertools.product(range(3), ["mulligan", "mulligan 1", "mulligan 0 1 2"]):
        starter_varies, other_varies = copy.deepcopy(start), copy.deepcopy(start)
        for move in (f"dig {item}", "dig 0", swap):
            starter_varies.play(move)
        for move in ("dig 0", f"dig {item}"):
            other_varies.play(move)
        seen[1 - first].append(with_events(starter_varies, 1 - first))
        seen[first].append(with_events(other_varies, first))
    for sights in seen.values():
        assert all(sight == sights[0] for sight in sights)


@each_game_with_seeds(lives=6, tales=2, whole_grammar=6)
def test_an_observation_is_a_function_of_the_view(subject, seed):
    for game, _ in subject.random_states(seed):
        for seat, encoding in itertools.product((0, 1), ("compact", "features")):
            view = json.loads(json.dumps(game.view(seat)))
            rebuilt = subject.package.observe_view(view, game.cards, encoding, game.core.latest)
            np.testing.assert_equal(rebuilt, game.observe(seat, encoding, game.core.latest))
