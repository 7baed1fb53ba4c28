"""`evaluate.py`, run as a user runs it."""

import json

import pytest

from commands import ROOT, run

USERS_BOT = """
class Ringer:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return {move}
"""


def evaluate(folder, *overrides, fails=False):
    output = run(ROOT / "evaluate.py", "out=out", *overrides, cwd=folder, fails=fails)
    return output, None if fails else json.loads((folder / "out/results.json").read_text())


def test_the_table_and_the_file_report_a_repeatable_match(tmp_path):
    match = "agent=default", "opponent=greedy", "games=200", "yard_rules=null"
    output, results = evaluate(tmp_path, *match, "seed=3")
    (found,) = results["matches"]
    assert (found["agent"], found["opponent"], found["games"]) == ("default", "greedy", 200)
    assert found["wins"] + found["draws"] + found["losses"] == 200
    assert found["score"] == pytest.approx((found["wins"] + found["draws"] / 2) / 200)
    assert found["interval"][0] < found["score"] < found["interval"][1]
    assert f"{found['score']:.1%}" in output
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert evaluate(tmp_path, *match, "seed=3")[1] == results
    assert evaluate(tmp_path, *match, "seed=4")[1]["matches"] != results["matches"]
    stored = json.loads((ROOT / "tests/fixtures/results_v1.json").read_text())
    assert stored.keys() <= results.keys()
    assert stored["matches"][0].keys() <= found.keys()


def test_a_users_bot_in_the_current_folder_plays(tmp_path):
    (tmp_path / "mine.py").write_text(USERS_BOT.format(move='view["legal_moves"][-1]'))
    _, results = evaluate(tmp_path, "agent=mine:Ringer", "games=6", "decks=[moon,yard_swarm]")
    assert results["matches"][0]["losses"] == 6


def test_a_bots_illegal_move_is_reported(tmp_path):
    (tmp_path / "mine.py").write_text(USERS_BOT.format(move='"bell"'))
    assert "'bell' is illegal" in evaluate(tmp_path, "agent=mine:Ringer", fails=True)[0]


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("games=7", "games: "),
        ("opponent=gredy", "nearest is 'greedy'"),
        ("yard_rules=[rain]", "unknown yard rule 'rain'"),
    ],
)
def test_a_bad_option_is_named(tmp_path, override, message):
    assert message in evaluate(tmp_path, override, fails=True)[0]
