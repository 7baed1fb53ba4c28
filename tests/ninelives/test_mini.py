"""The variant `mini`, its game tree, and exact best responses."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import exploitability
from open_spiel.python.policy import TabularPolicy
from scipy.stats import chisquare

import ninelives_env
import ninetales_env
from benchmarks.mini_bounds import best_guarantee, bluffs, subgames
from ninelives_env import Batch, Game, as_pool, load_cards
from ninelives_env.engine.state import GAME
from ninelives_env.solving import spiel
from ninelives_env.solving.deals import all_deals
from ninelives_env.solving.sequence_form import SequenceForm
from ninelives_env.solving.tree import OVER, GameTree, tree_of
from ninelives_env.spiel import NAME

MINI = as_pool(variant="mini")
SPIEL_NAME = f"{NAME}(variant=mini)"


@cache
def deal_numbers():
    return {deal.tobytes(): number for number, deal in enumerate(tree_of("mini").deals)}


def dealt(size, seed):
    """Games of the real deal, with the node that each is."""
    batch = Batch(size, seed=seed, variant="mini")
    words = batch.get_state()["games"]
    GAME.over(words)["random"] = 0
    return batch, [deal_numbers()[deal.tobytes()] for deal in words]


def test_every_way_in_takes_the_variant():
    for env in (ninelives_env.env(variant="mini"), ninelives_env.single_agent_env(variant="mini")):
        env.reset(seed=0)
        assert env.game.cards == MINI
    assert ninelives_env.vector_env(variant="mini").cards == MINI
    assert Game(variant="mini").cards == Batch(2, variant="Mini", cards=MINI).cards == MINI


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game(variant="mni"), "variant: .*'mni'.*mini"),
        (lambda: Batch(1, variant=["mini"]), "variant: "),
        (lambda: ninelives_env.env(variant="mini", cards=load_cards()), "cards: .* its own"),
        (lambda: ninetales_env.single_agent_env(variant="mini"), "variant: 9Tales has none"),
        (lambda: pyspiel.load_game(f"{NAME}(variant=mini,deck_0=moon)"), "deck_0: a variant"),
    ],
)
def test_a_bad_variant_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("trap", "moves", "winner"),
    [
        ("Snare", ["power", "bell"], 1),
        ("Snare", ["bell"], None),
        ("Bluff", ["power", "bell"], 0),
        ("Bluff", ["bell"], 1),
    ],
)
def test_a_pounce_beats_a_bluff_and_loses_to_a_snare(trap, moves, winner):
    player = {"class": "yard", "lives": 1, "purr": 1, "deck": ["Snare"]}
    game = Game.from_position({"turn": 2, "players": [player, player | {"traps": [trap]}]}, MINI)
    for move in moves:
        game.play(move)
    assert game.winner == winner


def test_the_first_observation_tells_the_traps_apart():
    assert (MINI.features[MINI.row("Snare")] != MINI.features[MINI.row("Bluff")]).sum() > 1


def test_the_deals_are_all_there_and_equally_likely():
    counts = Counter(dealt(8000, seed=1)[1])
    assert len(counts) == len(tree_of("mini").deals) == 2 * 20 * 20
    assert chisquare([*counts.values()]).pvalue > 0.01


def test_the_tree_is_the_game_and_knows_what_the_seat_does():
    tree, chooser, (batch, nodes) = tree_of("mini"), random.Random(0), dealt(200, seed=2)
    pairs = []
    for index, node in enumerate(nodes):
        game, pasts = batch.game(index), [(0,), (1,)]
        while True:
            for seat in (0, 1):
                seen = game.observe(seat, "compact", version=2)["observation"]
                assert (seen == tree.observations[tree.seen[node, seat]]).all()
                pasts[seat] += (seen.tobytes(),)
                pairs.append((tree.known[node, seat], (pasts[seat], str(game.events(seat)))))
            if game.over:
                break
            actions = tree.action[tree.children(node)]
            assert [*map(ninelives_env.action_to_move, actions)] == game.legal_moves()
            assert tree.mover[node] == game.to_move
            node = chooser.choice(tree.children(node))
            pasts[game.to_move] += (tree.action[node],)
            game.play(tree.action[node])
        assert (tree.mover[node], tree.reward[node]) == (OVER, 1 - 2 * game.winner)
    states, memories = map(set, zip(*pairs, strict=True))
    assert len(states) == len(memories) == len(set(pairs)) < len(pairs)


def test_its_size():
    form = SequenceForm(tree_of("mini"))
    assert (len(form.node), (form.mask.sum(axis=1) > 1).sum()) == (45_488, 11_400)


def test_cards_that_draw_on_chance_are_refused(tmp_path):
    path = tmp_path / "cards.json"
    path.write_text(MINI.json.replace('"do": "summon"', '"if": "chance 50", "do": "summon"'))
    cards = load_cards(path, builtin=False)
    with pytest.raises(ValueError, match="draws on chance"):
        GameTree(cards, tree_of("mini").deals[:1])


def test_an_equilibrium_is_unexploitable_and_needs_chance_and_bluffs():
    """In one of the likeliest subgames. `benchmarks.mini_bounds` solves them all."""
    form = next(form for form in subgames(MINI) if len(form.tree.deals) == 6 * 6)
    least = []
    for kind in ({}, {"pure": True}, {"barred": bluffs(form)}):
        values, plans = zip(*(best_guarantee(form, seat, **kind) for seat in (0, 1)), strict=True)
        chances = np.zeros(form.mask.shape)
        chances[form.mask] = sum(plans)[2:] + 1e-12
        rewards = form.best_responses(chances / chances.sum(axis=1, keepdims=True))
        assert -rewards[::-1] == pytest.approx(values, abs=1e-6)
        least.append(rewards.mean())
    assert least[0] == pytest.approx(0, abs=1e-6)
    assert min(least[1:]) > 0.05


def test_openspiels_own_checks_pass():
    game = pyspiel.load_game(SPIEL_NAME)
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)
    state = game.new_initial_state()
    for outcome in (1, 0, 19):
        dealing = state.action_to_string(outcome)
        state.apply_action(outcome)
    player = state.game.position()["players"][1]
    assert (state.current_player(), dealing) == (1, "Snare, Snare, Snare, Bluff, Bluff, Bluff")
    assert [held["card"] for held in player["hand"]] == ["Snare", "Snare"]
    assert player["deck"] == ["Bluff", "Bluff"]
    with pytest.raises(ValueError, match="action: expected one of"):
        state.apply_action(ninelives_env.move_to_action("power"))


def test_a_resampled_state_looks_the_same_to_its_seat_alone():
    state, sampler = pyspiel.load_game(SPIEL_NAME).new_initial_state(), random.Random(0).random
    for action in (0, 7, 12, 0):
        state.apply_action(action)
    others = [state.resample_from_infostate(1, sampler) for _ in range(20)]
    for look in ("information_state_string", "information_state_tensor", "observation_string"):
        assert all(getattr(other, look)(1) == getattr(state, look)(1) for other in others)
        assert any(getattr(other, look)(0) != getattr(state, look)(0) for other in others)


def test_openspiels_best_response_agrees_and_its_cfr_converges(monkeypatch):
    """On 18 of the deals, as all of them take minutes. `benchmarks.mini` plays them all."""
    orders = np.ix_([0, 1], [5, 6, 11], [5, 6, 11])
    deals = all_deals(MINI).reshape(2, 20, 20, -1)[orders].reshape(18, -1)
    form = SequenceForm(tree := GameTree(MINI, deals))
    monkeypatch.setattr(spiel, "tree_of", lambda variant: tree)
    game = pyspiel.load_game(SPIEL_NAME)
    policy, chances = TabularPolicy(game), form.uniform()
    chances *= np.random.default_rng(0).exponential(size=chances.shape)
    chances /= chances.sum(axis=1, keepdims=True)
    tensors = set()
    for node, row in zip(form.node, chances, strict=True):
        state = game.new_initial_state()
        for action in spiel.history_of(tree, node):
            state.apply_action(action)
        policy.policy_for_key(state.information_state_string())[:] = row
        tensors.add((state.current_player(), *state.information_state_tensor()))
    assert len(policy.state_lookup) == len(tensors) == len(form.node)
    ours = form.best_responses(chances).mean()
    assert exploitability.exploitability(game, policy) == pytest.approx(ours, abs=1e-9)

    cached = pyspiel.load_game(f"cached_tree(game={SPIEL_NAME})")
    solver = pyspiel.CFRPlusSolver(cached)
    for _ in range(30):
        solver.evaluate_and_update_policy()
    assert pyspiel.exploitability(cached, solver.average_policy()) < ours / 20
