"""The benchmark's statistics, on simulated games whose truth is known."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.elo_coverage import FIRST_PLAYER, SIX_BOTS, simulate
from ninelives_agents.matches.breakdown import splits
from ninelives_agents.matches.chunks import Pair
from ninelives_agents.matches.ratings import rate
from ninelives_agents.matches.sequential import SequentialTest, score_at


def simulated(random, lead, first_player, pairs):
    chances = [score_at(lead + first_player), score_at(lead - first_player)]
    return Counter(map(tuple, np.where(random.random((pairs, 2)) < chances, 1, -1).tolist()))


def by_bot(ratings):
    return {rating["bot"]: rating for rating in ratings["bots"]}


def test_the_fit_finds_the_ratings_and_the_first_players_edge():
    random, truth = np.random.default_rng(0), {"a": 250, "b": 0, "c": -120}
    tallies = {
        (a, b): simulated(random, truth[a] - truth[b], 80, 20_000) for a, b in ("ab", "cb", "ac")
    }
    tallies["a", "a"] = simulated(random, 0, 80, 1000)
    ratings = rate(tallies, "b", 0)
    assert {b: r["elo"] for b, r in by_bot(ratings).items()} == pytest.approx(truth, abs=6)
    assert by_bot(ratings)["b"]["interval"] == [0, 0]
    assert ratings["first_player"]["elo"] == pytest.approx(80, abs=4)


def test_the_intervals_cover_the_truth_when_a_pairs_games_are_alike():
    """Here both games always agree, so resampling single games would cover only 83%."""
    random, covered = np.random.default_rng(1), 0
    for won in random.binomial(150, score_at(100), size=150).tolist():
        tally = Counter({(1, 1): won, (-1, -1): 150 - won})
        low, high = by_bot(rate({("a", "b"): tally}, "b", 0))["a"]["interval"]
        covered += low < 100 < high
    assert 135 <= covered < 150


@pytest.mark.parametrize("pairs", [1, 100, 1_000_000])
def test_clean_sweeps_stay_finite_and_in_order(pairs):
    sweep = Counter({(1, 1): pairs})
    ratings = rate({("a", "b"): sweep, ("b", "c"): sweep}, "c", 0)
    assert [rating["bot"] for rating in ratings["bots"]] == ["a", "b", "c"]
    low, high = by_bot(ratings)["a"]["interval"]
    assert low < by_bot(ratings)["a"]["elo"] < high < 20_000
    always_first = rate({("a", "b"): Counter({(1, -1): pairs})}, "b", 0)
    assert 0 < always_first["first_player"]["elo"] < 5000
    assert by_bot(always_first)["a"]["elo"] == 0


@pytest.mark.parametrize("games_alike", [False, True])
@pytest.mark.parametrize(("lead", "right"), [(0, "not stronger"), (60, "stronger")])
def test_the_sequential_test_keeps_its_error_rates(lead, right, games_alike):
    random, verdicts = np.random.default_rng(2), Counter()
    for _ in range(300):
        test = SequentialTest(margin=60, error_rate=0.05)
        while not test.decided:
            test.add((random.random((400, 1 if games_alike else 2)) < score_at(lead)).mean(axis=1))
        verdicts[test.verdict] += 1
    assert verdicts[right] >= 285


def test_the_sequential_test_ignores_how_pairs_are_grouped():
    scores = np.random.default_rng(3).choice([0, 0.5, 1], 2000, p=[0.15, 0.5, 0.35])
    whole, parts = SequentialTest(20, 0.05), SequentialTest(20, 0.05)
    whole.add(scores)
    while not parts.decided:
        parts.add(scores[parts.pairs : parts.pairs + 7])
    assert whole.summary() == parts.summary()
    assert whole.verdict == "stronger"


def test_a_pair_is_split_from_each_bots_own_side():
    pair = Pair(("moon", "yard"), first=1, yard_rules=("lantern",), rewards=(1, 0))

    def scores(pair):
        found = splits(Counter([pair]))
        return {name: group["score"] for split in found.values() for name, group in split.items()}

    as_moon, as_yard = ("moon", "moon v yard", "second"), ("yard", "yard v moon", "first")
    assert scores(pair) == dict.fromkeys(as_moon, 1) | dict.fromkeys(as_yard, 0.5) | {
        "lantern": 0.75
    }
    assert scores(pair.for_opponent()) == (
        dict.fromkeys(as_moon, 0.5) | dict.fromkeys(as_yard, 0) | {"lantern": 0.25}
    )


def test_a_sweep_says_little_of_going_first():
    ratings = rate({("a", "b"): Counter({(1, 1): 8})}, "b", 0)
    low, high = ratings["first_player"]["interval"]
    assert low < -200
    assert high > 200
    assert by_bot(ratings)["a"]["interval"][0] > 200


def test_a_tournaments_intervals_cover_the_truth_and_its_ratings_do_not_shrink():
    covered, means = simulate(SIX_BOTS, games=100, tournaments=300)
    assert 0.93 <= covered[:-1].mean() <= 0.98
    assert 0.93 <= covered[-1] <= 0.98
    assert means == pytest.approx([*SIX_BOTS[1:], FIRST_PLAYER], abs=10)
