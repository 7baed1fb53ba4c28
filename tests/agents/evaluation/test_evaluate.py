"""`evaluate.py`: matches, tournaments, suites, resuming and the files it writes."""

import csv
import json
import os
import re
import shutil

import pytest
from filelock import FileLock

from commands import ROOT, has_ended, run, start, wait_until
from evaluating import SMALL_SUITE, evaluated, options_of
from freeze_suite import PIN, pin
from ninelives_agents.core.games import GAMES, game_package
from ninelives_agents.core.options import DealOptions
from ninelives_agents.evaluation.journal import Journal
from ninelives_agents.evaluation.plan import make_plan
from ninelives_agents.evaluation.suite import load_suite
from ninelives_agents.evaluation.terminal import print_results
from ninelives_agents.matches.chunks import Played
from ninelives_env.cards.deck_choice import decks_by_seat

BASELINES = "agent=greedy", "opponent=random"
GATED_BOT = """
import os, random, time

class Gated:
    made = 0

    def __init__(self, seed, cards):
        Gated.made += 1

    def move(self, view):
        if Gated.made == 3 and "GATE" in os.environ:
            with open("waiting", "w") as file:
                file.write(str(os.getpid()))
            time.sleep(600)
        return random.choice(view["legal_moves"])
"""


def test_the_table_and_the_file_report_a_match(tmp_path):
    match = "agent=default", "opponent=greedy", "games=40", "yard_rules=null", "seed=3"
    output = run(ROOT / "evaluate.py", "out=out", *match, cwd=tmp_path)
    results = json.loads((tmp_path / "out/results.json").read_text())
    (found,) = results["matches"]
    assert (found["agent"], found["opponent"], found["games"]) == ("default", "greedy", 40)
    assert found["wins"] + found["draws"] + found["losses"] == 40
    assert found["score"] == pytest.approx((found["wins"] + found["draws"] / 2) / 40)
    assert found["interval"][0] < found["score"] < found["interval"][1]
    assert f"{found['score']:.1%}" in output
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    stored = json.loads((ROOT / "tests/fixtures/results_v1.json").read_text())
    assert stored.keys() <= results.keys()
    assert stored["options"].keys() <= results["options"].keys()
    assert stored["matches"][0].keys() <= found.keys()
    files = [(tmp_path / "out" / name).read_text() for name in ("results.csv", "report.html")]
    for text in (output, *files):
        for fact in (" ".join(match), results["cards_hash"], results["versions"]["numba"]):
            assert fact in text
    assert "<svg" in files[1]
    assert not re.search(r"<script|<link|src=", files[1])


def test_a_seed_gives_one_result_whatever_the_workers(tmp_path):
    tournament = "bots=[greedy,random,default]", "games=26", "yard_rules=null"
    one = evaluated(tmp_path / "one", *tournament)
    three = evaluated(tmp_path / "three", *tournament, "workers=3")
    assert (one["matches"], one["ratings"]) == (three["matches"], three["ratings"])
    assert [match["games"] for match in one["matches"]] == [26] * 3
    assert sum(entry["score"] for entry in one["overall"]) == pytest.approx(1.5)
    assert one["ratings"]["bots"][-1]["bot"] == "random"
    assert all(entry["seconds_per_move"] > 0 for entry in one["timing"])


def test_a_thousand_games_keep_sixteen_workers_busy_on_deals_of_their_own():
    (leg,) = make_plan(options_of("games=1000")).legs
    chunks = leg.chunks(sequential=False)
    assert sum(chunk.pairs for chunk in chunks) == 500
    assert len({chunk.seed for chunk in chunks}) == len(chunks) == 32


@pytest.mark.skipif(not os.path.exists("/proc"), reason="looks for the bot's process there")
def test_a_killed_run_leaves_no_process_and_resumes_to_the_same_result(
    tmp_path, monkeypatch, capsys
):
    (tmp_path / "gated.py").write_text(GATED_BOT)
    match = "agent=gated:Gated", "opponent=random", "games=40", "workers=1", "move_seconds=900"
    gate = os.environ | {"GATE": "1"}
    with start(ROOT / "evaluate.py", *match, "out=out", cwd=tmp_path, env=gate) as process:
        waiting = tmp_path / "waiting"
        wait_until(lambda: process.poll() is not None or (waiting.exists() and waiting.read_text()))
        process.kill()
    wait_until(lambda: has_ended(waiting.read_text()))
    with (tmp_path / "out/journal.jsonl").open("a") as file:
        file.write('\n{"format":1,"key":"cut sh')
    monkeypatch.syspath_prepend(tmp_path)
    resumed = evaluated(tmp_path / "out", *match)
    assert "Took 24 games" in capsys.readouterr().out
    assert resumed["matches"] == evaluated(tmp_path / "whole", *match, "workers=2")["matches"]


def test_only_the_same_options_and_cards_are_resumed(tmp_path, capsys):
    suite = shutil.copytree(SMALL_SUITE, tmp_path / "suite")
    match = *BASELINES, f"suite={suite}", "decks=pair", "games=8"

    def resumes(*more):
        evaluated(tmp_path / "out", *match, *more)
        return "Took 8 games" in capsys.readouterr().out

    assert not resumes()
    for other in ("seed=1", "yard_rules=[lantern]", "agent=random", "resume=false"):
        assert not resumes(other), other
    assert resumes("workers=2")
    (suite / "decks/pair/moon.txt").unlink()
    assert not resumes()
    (suite / "cards.yaml").write_text((suite / "cards.yaml").read_text().replace("h: 4", "h: 5"))
    assert not resumes()


def test_a_stored_journal_opens_and_a_damaged_line_is_dropped(tmp_path):
    stored = ROOT / "tests/fixtures/journal_v1.jsonl"
    key = json.loads(stored.read_text())["key"]
    assert len(Played.from_json(Journal(stored).get(key)).pairs) == 4
    (tmp_path / "changed").write_text(stored.read_text().replace("moon", "robo"))
    assert Journal(tmp_path / "changed").get(key) is None


def test_one_folder_takes_one_run_at_a_time(tmp_path):
    with FileLock(tmp_path / ".evaluate.lock"), pytest.raises(ValueError, match="another"):
        evaluated(tmp_path, *BASELINES)


def test_a_users_suite_rates_a_bot_on_its_own_cards(tmp_path):
    with pytest.warns(UserWarning, match="other cards"):
        results = evaluated(tmp_path, "agent=default", f"suite={SMALL_SUITE}")
    played = [(m["agent"], m["opponent"], m["games"]) for m in results["matches"]]
    assert played == [
        ("default", "random", 20),
        ("default", "greedy", 40),
        ("greedy", "random", 20),
    ]
    assert results["cards_hash"] == load_suite(str(SMALL_SUITE), "ninelives").cards.hash
    assert results["ratings"]["anchor"] == "random"
    (overall,) = results["overall"]
    games = {split: {k: g["games"] for k, g in by.items()} for split, by in overall["by"].items()}
    assert games["condition"] == {"plain": 36, "wet": 24}
    assert games["yard_rule"] == {"none": 36, "downpour": 24}
    assert games["seat"] == {"first": 30, "second": 30}
    assert games["class"].keys() == {"moon", "yard"}
    assert games["matchup"]["moon v yard"] == games["matchup"]["yard v moon"]


def test_the_sequential_test_stops_at_one_pair_whatever_the_workers(tmp_path):
    one = evaluated(tmp_path / "one", *BASELINES, "sequential=true")
    three = evaluated(tmp_path / "three", *BASELINES, "sequential=true", "workers=3")
    assert one["sequential"]["verdict"] == "stronger"
    assert one["sequential"]["games"] == one["matches"][0]["games"] < 40
    assert one["matches"] == three["matches"]


def test_the_standard_suite_has_not_moved():
    assert pin() == PIN.read_text(), "if intended, raise its version and run tools/freeze_suite.py"


def test_the_held_out_decks_cover_the_classes_and_are_unlike_the_starters():
    suite = load_suite("standard", "ninelives")
    held_out, starters = (
        decks_by_seat(suite.decks(name), suite.cards)[0] for name in ("held_out", "starter")
    )
    assert len(set(held_out)) >= 8
    assert {deck.hero for deck in held_out} == {deck.hero for deck in starters}
    assert max(len({*a.rows} & {*b.rows}) for a in held_out for b in starters) <= 10
    plan = make_plan(options_of("opponent=greedy", "games=4000", "decks=held_out"))
    (leg,) = plan.legs
    assert (leg.pairs, leg.condition.decks) == (2000, suite.decks("held_out"))
    assert (plan.rules.cards, plan.tactics) == (suite.cards, False)


def test_a_bots_name_stays_text_everywhere(tmp_path, monkeypatch, capsys):
    name = "=1+[bold]<i>$x^$"
    shutil.copytree(ROOT / "checkpoints/default", tmp_path / name)
    monkeypatch.chdir(tmp_path)
    print_results(evaluated("out", f"agent='{name}'", "games=2", plots=True))
    assert name in capsys.readouterr().out
    with open("out/results.csv", newline="") as file:
        assert next(csv.DictReader(file))["bot"] == f"'{name}"
    page = (tmp_path / "out/report.html").read_text()
    assert "<i>" not in page
    assert "&lt;i&gt;$x^$</text>" in page


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("games=7", "games: "),
        ("opponent=gredy", "nearest is 'greedy'"),
        ("agent=nowhere:Bot", "No module named 'nowhere'"),
        ("agent=json:JSONDecoder", "no `move` method"),
        ("yard_rules=[rain]", "unknown yard rule 'rain'"),
        ("suite=standart", "nearest is 'standard'"),
        ("decks=heldout", "nearest is 'held_out'"),
        ("suite=standard cards=mine.yaml", "carry their own cards"),
        ("suite=standard sequential=true", "a single match"),
        ("bots=[greedy,random,greedy]", "'greedy' is given twice"),
        ("anchor=random", "anchor: unknown player 'random'"),
        ("agent=greedy exploit=own_weights", "has no own_weights"),
        ("attackers=[greedy]", "are for exploit="),
        ("exploit=untrained attackers=[]", "needs at least one"),
        ("exploit=scratch attackers=[greedi]", "unknown bot 'greedi'"),
        ("exploit=both +train.init=x", "train.init"),
    ],
)
def test_a_bad_option_is_named(tmp_path, overrides, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        evaluated(tmp_path, *overrides.split())


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("suite.yaml", "format: 1", "format: 2", "suite.yaml: format 2"),
        ("suite.yaml", "bot: greedy", "bot: 'os:system'", "a suite runs no code"),
        ("suite.yaml", "name: wet", "name: plain", "'plain' is given twice"),
        ("suite.yaml", "downpour", "rain", "'wet': unknown yard rule"),
        ("suite.yaml", "games: 24", "games: 25", "conditions[0].games"),
        ("decks/pair/moon.txt", "Large", "Lrage", "moon.txt: line 3"),
    ],
)
def test_a_fault_in_a_suite_is_named(tmp_path, file, old, new, message):
    suite = shutil.copytree(SMALL_SUITE, tmp_path / "suite")
    (suite / file).write_text((suite / file).read_text().replace(old, new))
    with pytest.raises(ValueError, match=re.escape(message)):
        load_suite(str(suite), "ninelives")


@pytest.mark.parametrize("game", GAMES)
def test_the_held_out_lists_are_the_suites_on_the_runs_own_cards(game):
    package, suite = game_package(game), load_suite("standard", game)
    plan = make_plan(options_of(f"game={game}", "decks=held_out_lists"))
    (leg,) = plan.legs
    assert (plan.suite, plan.rules.cards) == (None, package.load_cards())
    assert leg.condition.name == "held_out_lists"
    assert make_plan(options_of(f"game={game}", "decks=held_out")).rules.cards == suite.cards
    trained = DealOptions(decks="held_out_lists", yard_rules=None).decks
    expected = package.Batch(64, 0, decks=suite.decks("held_out")).get_state()["games"]
    for decks in ("held_out_lists", leg.condition.decks, package.inline_deck_files(trained)):
        assert (package.Batch(64, 0, decks=decks).get_state()["games"] == expected).all()
