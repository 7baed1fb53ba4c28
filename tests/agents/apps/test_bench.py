"""That the benchmark runs and counts truly. Speed itself is not tested."""

import json
from types import SimpleNamespace

import pytest

import ninelives_env
from commands import ROOT, run
from learners import tiny_learner
from ninelives_agents.apps.bench.loops import aec_loop
from ninelives_agents.apps.bench.strength import Goal, time_to_strength
from ninelives_agents.apps.bench.timing import Entry, Timings, measure, untimed
from ninelives_agents.training.ppo import PPO
from support import GENRE_CARDS


def test_the_command_prints_a_table_and_writes_json(tmp_path):
    quick = "games=16", "rounds=1", "seconds=0.01", "startup=false", f"card_file={GENRE_CARDS}"
    quick += ("only=[Batch,AEC,vector_env,SyncVectorEnv,views read by hard,2 ranks]",)
    output = run("-m", "ninelives_agents", "bench", *quick, f"out={tmp_path}")
    report = json.loads((tmp_path / "bench.json").read_text())
    assert report["signature"] == (ROOT / "tests/golden/signature.txt").read_text().strip()
    assert report["signature"] in output
    assert all(
        report["decisions_per_second"][name] > 0
        for name in ("Batch", "AEC env", "views read by hard", "train.py, 2 ranks")
    )
    assert report["ratios"].keys() >= {
        *(f"Batch, {kind} / Batch" for kind in ("9Tales", "features encoding", "card_file")),
        "Batch, 2 threads / Batch, 2 unconnected",
        "vector_env / SyncVectorEnv",
    }
    assert json.loads((ROOT / "tests/fixtures/bench_v1.json").read_text()).keys() <= report.keys()


def test_the_aec_loop_counts_only_real_decisions():
    actions = []

    class Counting(ninelives_env.raw_env):
        def step(self, action):
            actions.append(action)
            super().step(action)

    assert aec_loop(Counting())() == len(actions) - 2
    assert actions[-2:] == [None, None]


def test_untimed_work_is_left_out_of_a_rate(monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("ninelives_agents.apps.bench.timing.time", clock)

    def work():
        clock.now += 2
        with untimed:
            clock.now += 5
        return 8

    assert measure([Entry("work", lambda: work)], rounds=2, seconds=10).rounds == {"work": [4, 4]}


def test_a_ratio_is_taken_within_each_round():
    assert Timings({"ours": [2, 20, 9], "theirs": [1, 10, 1]}).ratio("ours", "theirs") == 2


@pytest.mark.parametrize(("most_seconds", "reached", "updates"), [(1e6, True, 7), (1e-9, False, 1)])
def test_time_to_strength_ends_at_the_first_match_that_reaches_the_goal_or_at_its_limit(
    monkeypatch, most_seconds, reached, updates
):
    scores = "ninelives_agents.training.baselines.baseline_scores"
    monkeypatch.setattr(scores, lambda learner: {"greedy": learner.updates / 10})
    goal = Goal(score=0.6, games=2, most_seconds=most_seconds)
    run = time_to_strength(lambda: PPO(tiny_learner("ppo.steps=2")), goal)  # no match at update 6
    assert (run["reached"], run["decisions"], run["score"]) == (reached, 32 * updates, updates / 10)
