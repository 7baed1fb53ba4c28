"""What holds after every move of any game, with built-in cards and with random ones."""

import copy
import json
import random
from collections import Counter

import numba
import pytest

from both_games import WHOLE_GRAMMAR, each_game_with_seeds
from grammar_parts import parts_unused
from ninelives_env import LAYOUT, Game, IllegalMove
from ninelives_env.engine import kernels
from support import game_with, rule_cards_with


def check_state(subject, game, position, before):
    """Gives the game that its position loads as."""
    subject.oracles.check_position(position, before, game.cards)
    assert bool(game.legal_moves()) != game.over
    assert not game.observe(1 - game.to_move)["action_mask"].any()
    assert position["turn"] <= 100
    loaded = game.from_position(json.loads(json.dumps(position)), game.cards)
    assert loaded.position() == position  # loading also refreshes the auras
    return loaded


def test_the_tests_run_with_bounds_checks():
    assert numba.config.BOUNDSCHECK
    game = Game(seed=0)
    with pytest.raises(IndexError):
        kernels.advance(game._state, game.cards.table, len(LAYOUT.moves), 0)


@each_game_with_seeds(lives=30, tales=10, whole_grammar=24)
def test_invariants_hold_after_every_move(subject, seed):
    follower, before = None, None
    for game, moves in subject.random_states(seed):
        try:
            position = game.position()
            if follower:
                follower.play(moves[-1])
                assert follower.position() == position, "a loaded position went another way"
            follower = check_state(subject, game, position, before or position)
            before = position
        except Exception as error:
            error.add_note(f"seed {seed}, after {moves}")
            raise


@each_game_with_seeds(lives=8, tales=8, whole_grammar=12)
def test_many_games_of_random_cards_stay_in_bounds_and_end(subject, seed):
    batch = subject.package.Batch(128, seed, cards=subject.random_pool(seed), yard_rules=None)
    ended = 0
    for _ in range(600):
        batch.step(batch.random_actions())
        assert batch.action_mask.any(axis=1).all()
        assert not batch.rewards.sum(axis=1).any()
        ended += batch.done.sum()
    assert ended > 128
    batch.set_state(batch.get_state())  # whose checks must pass every state that play reaches


@each_game_with_seeds(lives=6, tales=2, whole_grammar=6)
def test_the_mask_is_exactly_what_play_accepts(subject, seed):
    for game, _ in subject.random_states(seed):
        accepted, trial = [], copy.deepcopy(game)
        for move in subject.package.LAYOUT.moves:
            try:
                trial.play(move)
            except IllegalMove:
                continue
            accepted.append(move)
            trial = copy.deepcopy(game)
        assert accepted == game.legal_moves()


def test_the_random_pools_use_the_whole_grammar_and_change_every_setting():
    pools = [WHOLE_GRAMMAR.random_pool(seed) for seed in range(1, 24, 2)]
    assert parts_unused(card for pool in pools for card in pool.values()) == set()
    changed = {name for pool in pools for name in pool.settings.model_dump(exclude_defaults=True)}
    assert changed == set(type(pools[0].settings).model_fields)


@pytest.mark.parametrize(
    "triggers",
    [
        "when minion is damaged: heal 9999 to all_minions; damage 1 to all_minions",
        "when minion dies: summon 9999 Loop; when minion is summoned: destroy all_minions",
        "when card is drawn: shuffle all cards in each hand; draw 9999 for all owners",
        "when any owner gains armour: repeat 9999 (gain_armour 9999 for all owners)",
        "when minion is damaged: grant all_minions (when self is damaged: damage 1 to all_minions)",
        "when minion is summoned: steal all_enemies; return_to_hand all_minions; summon 5 Loop",
    ],
)
def test_triggers_that_set_each_other_off_come_to_an_end(triggers):
    spark = "damage 1 to all_minions; gain_armour 1; draw; summon Loop; destroy random_friend"
    loop = {"name": "Loop", "type": "minion", "cost": 0, "attack": 1, "health": 9999}
    cards = [
        loop | {"triggers": triggers},
        {"name": "Spark", "type": "spell", "cost": 0, "cast": spark},
    ]
    side = {"hand": ["Spark"] * 3, "lanes": ["Loop"] * 4}
    game = game_with(side, side, cards=rule_cards_with(json.dumps(cards)))
    before, chooser = game.position(), random.Random(0)
    game.play("play 0")
    for _ in range(20):
        check_state(WHOLE_GRAMMAR, game, game.position(), before)
        if not game.over:
            game.play(chooser.choice(game.legal_moves()))


@pytest.mark.parametrize("seed", range(10))
def test_each_card_of_a_deck_is_in_one_zone(seed):
    """With no dig from outside the deck, cards only move, or leave by being shown."""
    game = Game(decks=("yard_gang", "robo_workshop"), seed=seed)
    cards, chooser = game.cards, random.Random(seed)
    dealt = None
    while not game.over:
        player = game.position()["players"][0]
        unplayed = [entry["card"] for entry in player["hand"] if not entry["known"]]
        found = Counter(unplayed + player["deck"] + player["traps"] + player["shown"])
        found = Counter({name: n for name, n in found.items() if not cards[name].token})
        dealt = dealt or found
        assert found == dealt
        assert found.total() == 30
        if len(player["shown"]) > 28:
            break
        legal = [move for move in game.legal_moves() if not move.startswith("item")]
        game.play(chooser.choice(legal))
