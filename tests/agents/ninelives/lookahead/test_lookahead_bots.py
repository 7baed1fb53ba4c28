"""`lookahead` and `master`. The tests of the other planners run on them too."""

import hashlib
import json
import random
import shutil

import numpy as np
import pytest
import safetensors.numpy

import ninelives_env
from both_games import WHOLE_GRAMMAR
from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.bots.registry import bot_names
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.matches.identity import identify
from ninelives_agents.matches.match import play_match
from ninelives_agents.matches.players import Rules
from ninelives_agents.ninelives.lookahead import bot as bot_module
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.planning.workspace import workspace
from ninelives_agents.ninelives.tactics.suite import run_tactics
from ninelives_env import Batch, Game, action_to_move, load_cards, move_to_action
from ninelives_env.cards.card_pool import CardPool
from random_play import random_states
from support import RULE_CARDS, game_with

SHIPPED = ROOT / "checkpoints/lookahead"
both = pytest.mark.parametrize("name", ["lookahead", "master@rollouts=24"])


def answers(bot, game):
    view = game.view(game.to_move)
    bot.reseed(0)
    return bot.move(view), bot.rank(view)


def check_blind(bot, states, look=answers):
    chooser, asked = random.Random(0), 0
    for game, moves in states:
        if not game.over:
            twin = WHOLE_GRAMMAR.with_secrets_replaced(game, game.to_move, chooser)
            assert look(bot, twin) == look(bot, game), f"a secret shows after {moves}"
            asked += 1
    return asked


@both
@pytest.mark.parametrize("pool", [load_cards, WHOLE_GRAMMAR.usual_pool])
def test_no_move_and_no_chance_depends_on_what_the_seat_cannot_see(name, pool):
    cards = pool()
    bot = load_bot(name, cards=cards)
    assert sum(check_blind(bot, random_states(seed, cards)) for seed in range(3)) > 100


def test_that_check_catches_a_bot_that_is_shown_the_enemys_hand():
    def peek(bot, game):
        position = game.position()
        for entry in position["players"][1 - game.to_move]["hand"]:
            entry["known"] = True
        return answers(bot, Game.from_position(position))

    with pytest.raises(AssertionError, match="a secret shows"):
        check_blind(load_bot("lookahead"), random_states(3), peek)


def some_rows(count=40, moves=25):
    batch = Batch(count, seed=4, yard_rules=None, skip_forced=True, version=2)
    for _ in range(moves):
        batch.step(batch.random_actions())
    return batch


@both
def test_nothing_that_an_earlier_search_left_changes_a_move(name):
    batch = some_rows()
    rows = batch.observation, batch.action_mask
    first = load_bot(name).act(*rows)
    outlook()["outcomes"]["words"] = outlook()["by_move"] = outlook()["gains"] = 77
    workspace()["candidates"]["words"] = workspace()["plans"]["words"] = 3
    assert (load_bot(name).act(*rows) == first).all()


def test_a_card_is_known_by_what_it_says_and_not_by_its_name_or_row():
    cat = RULE_CARDS["Spitter"]
    renamed = CardPool(
        [*RULE_CARDS.values(), cat.model_copy(update={"name": "Aardvark"})], RULE_CARDS.settings
    )
    assert renamed.row("Ox") != RULE_CARDS.row("Ox")

    def values(cards, name):
        game = game_with({"hand": [name, "Ox"], "purr": 5}, {"lanes": ["Runt"]}, cards=cards)
        seen = game.observe(0, "compact", version=2)
        rows = seen["observation"][None], seen["action_mask"][None] != 0
        return load_bot("lookahead", cards=cards).advise(*rows, np.zeros(1, np.uint64))

    assert (values(renamed, "Aardvark") == values(RULE_CARDS, "Spitter")).all()
    assert (values(renamed, "Cat") != values(RULE_CARDS, "Spitter")).any()


def test_the_opening_is_chosen_by_what_it_is_worth():
    bot, picks, swapped = load_bot("lookahead"), [], {True: [], False: []}
    for seed in range(150):
        game = Game(seed=seed)
        while (view := game.view(game.to_move))["turn"] == 0:
            own, move = view["players"][view["seat"]], bot.move(view)
            verb, *places = move.split()
            if verb == "dig" and {"Valerian", "Candle"} <= {*own["dig"]}:
                picks.append(own["dig"][int(places[0])])
            for place, entry in enumerate(own["hand"][:3] * (verb != "dig")):
                swapped[game.cards[entry["card"]].cost > 4].append(str(place) in places)
            game.play(move)
    assert picks.count("Valerian") > 5 * picks.count("Candle") >= 0 < len(picks)
    assert np.mean(swapped[True]) > np.mean(swapped[False]) + 0.2


@pytest.mark.parametrize(("name", "least"), [("lookahead", 90), ("master@rollouts=24", 100)])
def test_it_finds_the_wins_of_the_tactics_suite(name, least):
    kinds = run_tactics(lambda cards: load_bot(name, cards=cards))["kinds"]
    assert sum(counts["solved"] for kind, counts in kinds.items() if "win" in kind) >= least


def test_lookahead_beats_expert():
    match = play_match(load_bot("lookahead"), load_bot("expert"), ninelives_env, 100, 0)
    assert match.summary()["interval"][0] > 0.5


def test_a_ranking_is_in_order_and_gives_the_chance_of_winning():
    bot, batch = load_bot("lookahead"), some_rows(12)
    for index in range(len(batch)):
        view = batch.game(index).view(int(batch.to_move[index]))
        moves, chances = zip(*bot.rank(view), strict=True)
        assert len({*moves}) == len(moves) <= 8
        assert {*moves} <= {*view["legal_moves"]}
        assert 1 >= chances[0] >= chances[-1] >= 0
        assert list(chances) == sorted(chances, reverse=True)
    bot = load_bot("master", cards=RULE_CARDS, rollouts=32)
    ahead, behind = {"lanes": ["Ox", "Ox", "Ox"]}, {"lives": 20}
    assert bot.rank(game_with(ahead, behind).view(0))[0][1] > 0.9
    assert bot.rank(game_with(behind, ahead).view(0))[0][1] < 0.1
    assert bot.rank(game_with({"hand": ["Zap"]}, {"lives": 2}).view(0))[0] == ("play 0 them", 1.0)


def test_advice_puts_the_first_move_of_a_combination_on_top_and_scores_copies_alike():
    game = game_with(
        {"hand": ["Hurry", "Ox", "Ox", "Cat"], "purr": 6},
        {"lives": 5, "lanes": {0: "Wall", 1: "Wall", 2: "Wall", 4: "Wall"}},
    )
    seen = game.observe(0, "compact", version=2)
    legal = seen["action_mask"][None] != 0
    bot = load_bot("lookahead", cards=RULE_CARDS)
    (scores,) = bot.advise(seen["observation"][None], legal, np.zeros(1, np.uint64))
    assert action_to_move(np.where(legal[0], scores, -99).argmax()) == "play 1 my3"
    assert scores[move_to_action("play 2 my3")] == scores[move_to_action("play 1 my3")] > 20
    assert not scores[~legal[0]].any()


def test_master_is_lookahead_with_search_and_a_folder_may_have_that_too():
    assert {"lookahead", "master"} <= {*bot_names()}
    batch = some_rows(12)
    names = "master", "search:lookahead", f"search:{SHIPPED}"
    first, *others = (
        load_bot(name, rollouts=24).act(batch.observation, batch.action_mask) for name in names
    )
    assert all((each == first).all() for each in others)


def test_one_policy_at_two_efforts_is_two_bots_to_a_ladder_or_a_journal():
    rules, condition = Rules("ninelives", load_cards(), 10, 60), Condition("", None, ())
    names = "lookahead", "lookahead@rollouts=0", "master@rollouts=12"
    assert len({identify(name, rules, condition) for name in names}) == len(names)


def test_a_ranking_stops_once_the_best_move_is_clear_and_lookaheads_stays_small():
    def redeals(name, game):
        load_bot(name, cards=RULE_CARDS).rank(game.view(0), seconds=600)
        return outlook()["redeals"][0]

    clear = game_with({"hand": ["Doom"], "purr": 1, "lanes": ["Cat"]}, {"lanes": ["Ox"]})
    assert 0 < redeals("master", clear) < 200
    assert 0 < redeals("lookahead", game_with({"hand": ["Cat"]})) <= 16


def test_rollouts_and_seconds_each_bound_masters_search(monkeypatch):
    batch, made = some_rows(12), []
    rows = batch.observation, batch.action_mask

    def counted(*arguments, race_on=bot_module.race_on):
        made.append(race_on(*arguments))
        return made[-1]

    monkeypatch.setattr(bot_module, "race_on", counted)
    at_leisure = load_bot("master", rollouts=40, seconds=600).act(*rows)
    assert (at_leisure == load_bot("master", rollouts=40).act(*rows)).all()
    assert 40 < sum(made) <= 40 * len(batch)

    made.clear()
    monkeypatch.setattr(bot_module.time, "perf_counter", lambda: len(made))  # a second a redeal
    load_bot("master", seconds=2).act(*rows)
    assert 2 < len(made) <= 2 * len(batch)


def test_lookahead_with_no_rollouts_makes_far_fewer_evaluations():
    batch, made = some_rows(), []
    for name in ("lookahead", "lookahead@rollouts=0"):
        before = outlook()["evaluations"][0]
        load_bot(name).act(batch.observation, batch.action_mask)
        made.append(outlook()["evaluations"][0] - before)
    assert made[0] > 1.5 * made[1] > 0


def rewrite(folder, **changes):
    weights = safetensors.numpy.load_file(folder / "weights.safetensors") | changes
    content = safetensors.numpy.save({k: v for k, v in weights.items() if v is not None})
    edit(folder, sha256={"weights.safetensors": hashlib.sha256(content).hexdigest()})
    (folder / "weights.safetensors").write_bytes(content)


def edit(folder, **keys):
    path = folder / "lookahead.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "weights.safetensors").unlink(), "weights.safetensors: cannot be read"),
        (lambda f: (f / "weights.safetensors").write_bytes(b"0"), "damaged or replaced"),
        (lambda f: rewrite(f, promise=None), "promise: expected a tensor of shape"),
        (lambda f: rewrite(f, rows=np.zeros((3, 64), "f")), "rows: expected a tensor of shape"),
        (lambda f: rewrite(f, sharpness=np.array([np.nan], "f")), "sharpness: expected finite"),
        (lambda f: edit(f, format=2), "lookahead.json: format 2.*upgrade"),
        (lambda f: edit(f, game="ninetales"), "this policy plays 'ninetales'"),
    ],
)
def test_a_bad_folder_is_explained(tmp_path, damage, message):
    damage(shutil.copytree(SHIPPED, tmp_path / "bot"))
    with pytest.raises(ValueError, match=message):
        load_bot(tmp_path / "bot")


def test_the_other_game_has_none():
    with pytest.raises(ValueError, match="Nine Lives only"):
        load_bot("lookahead", game="ninetales")
    with pytest.raises(ValueError, match="9Tales has no look-ahead"):
        load_bot(SHIPPED, game="ninetales")


def test_a_folder_of_format_1_gives_the_chances_that_it_gave():
    folder = ROOT / "tests/fixtures/lookahead_v1"
    stored = json.loads((folder / "expected.json").read_text())
    bot = load_bot(folder, cards=RULE_CARDS)
    for case in stored:
        seen = game_with(*case["players"]).observe(0, "compact", version=2)
        legal = seen["action_mask"][None] != 0
        scores = bot.advise(seen["observation"][None], legal, np.zeros(1, np.uint64))
        np.testing.assert_allclose(scores[legal], case["scores"], atol=1e-3)
