"""The manual's walk-throughs. The studio's is in `clients/test_js_core.py`, which has a browser."""

import json

from walkthroughs import follow


def test_a_researcher_rates_an_agent_of_their_own(tmp_path):
    follow("researcher", tmp_path)
    ratings = json.loads((tmp_path / "rated/results.json").read_text())["ratings"]["bots"]
    assert [rating["bot"] for rating in ratings] == ["greedy", "mine:Bot", "random"]


def test_a_benchmarker_compares_two_settings(tmp_path):
    follow("benchmarker", tmp_path)
    groups = json.loads((tmp_path / "compared/compare.json").read_text())["groups"]
    assert [group["seeds"] for group in groups] == [[1, 2], [1, 2]]
