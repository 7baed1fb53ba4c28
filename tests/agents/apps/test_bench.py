"""That the benchmark runs and counts truly. Speed itself is not tested."""

import json

import ninelives_env
from commands import ROOT, run
from ninelives_agents.apps.bench.loops import aec_loop
from ninelives_agents.apps.bench.timing import Timings


def test_the_command_prints_a_table_and_writes_json(tmp_path):
    quick = "games=16", "rounds=1", "seconds=0.01", "startup=false", "only=[Batch,AEC,2 ranks]"
    output = run("-m", "ninelives_agents", "bench", *quick, f"out={tmp_path}")
    report = json.loads((tmp_path / "bench.json").read_text())
    assert report["signature"] == (ROOT / "tests/golden/signature.txt").read_text().strip()
    assert report["signature"] in output
    assert all(
        report["decisions_per_second"][name] > 0
        for name in ("Batch", "AEC env", "train.py, 2 ranks")
    )
    assert {"Batch, 2 threads / Batch", "Batch, 9Tales / Batch"} <= report["ratios"].keys()
    assert json.loads((ROOT / "tests/fixtures/bench_v1.json").read_text()).keys() <= report.keys()


def test_the_aec_loop_counts_only_real_decisions():
    actions = []

    class Counting(ninelives_env.raw_env):
        def step(self, action):
            actions.append(action)
            super().step(action)

    assert aec_loop(Counting())() == len(actions) - 2
    assert actions[-2:] == [None, None]


def test_a_ratio_is_taken_within_each_round():
    assert Timings({"ours": [2, 20, 9], "theirs": [1, 10, 1]}).ratio("ours", "theirs") == 2
