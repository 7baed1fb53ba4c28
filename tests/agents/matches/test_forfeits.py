"""Users' bots that misbehave lose their own games, and nothing else."""

from contextlib import closing

import pytest

from evaluating import SMALL_SUITE, evaluated
from ninelives_agents import load_bot
from ninelives_agents.evaluation.suite import load_suite
from ninelives_agents.matches.chunks import Chunk, Condition, play_chunk
from ninelives_agents.matches.identity import identify
from ninelives_agents.matches.players import Player, Rules
from ninelives_agents.ninelives.tactics.suite import run_tactics
from ninelives_env import LAYOUT

BOTS = f"""
import ctypes, os, sys, time
import numpy as np

def stick():
    ctypes.PyDLL(None).sleep(600)  # in C, holding the GIL

class Sound:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        fails = view["first"] == view["seat"] and view["turn"] == 1
        return self.fail() if fails else view["legal_moves"][0]

    def fail(self):
        return "bell"

class Raises(Sound):
    def fail(self):
        raise KeyError("no <b>such</b> card")

class Hangs(Sound):
    fail = staticmethod(stick)

class Exits(Sound):
    def fail(self):
        os._exit(3)

class Quits(Sound):
    def fail(self):
        sys.exit(0)

class Cheats(Sound):
    def fail(self):
        return "mulligan"

class Babbles(Sound):
    def fail(self):
        return "pass"

class Forgets(Sound):
    def fail(self):
        pass

class Acting:
    def act(self, observations, masks):
        actions = masks.argmax(axis=1)
        starts = observations[:, {LAYOUT.fields.index("turn")}] == 1
        if starts.any():
            actions[starts] = self.fail()
        return actions

class ActRaises(Acting, Raises): pass
class ActHangs(Acting, Hangs): pass
class ActExits(Acting, Exits): pass

class ActCheats(Acting, Sound):
    def fail(self):
        return -1

class ActsInFloats(Sound):
    def act(self, observations, masks):
        return masks.argmax(axis=1) * 1.0

class FailsInBatches(Sound):
    def act(self, observations, masks):
        assert len(masks) == 1 or hasattr(self, "failed") or setattr(self, "failed", True)
        return masks.argmax(axis=1)

class Unbuilt(Sound):
    def __init__(self):
        pass

class AlwaysHangs(Sound):
    def move(self, view):
        stick()

class AlwaysExits(Sound):
    def move(self, view):
        os._exit(1)

class Weighted(Sound):
    def __init__(self, seed, cards):
        open(os.path.join(os.path.dirname(__file__), "weights")).close()
"""
SMALL = f"suite={SMALL_SUITE}", "decks=pair"


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    (tmp_path / "theirs.py").write_text(BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def setting(move_seconds=60):
    suite = load_suite(str(SMALL_SUITE), "ninelives")
    return Rules("ninelives", suite.cards, move_seconds, 60), Condition("", suite.decks("pair"), ())


def played(bot):
    rules, condition = setting(1 if "Hangs" in bot else 60)
    identify("greedy", rules, condition)  # loads the kernels
    with closing(Player(rules)) as player:
        pairs = 1 if "Hangs" in bot else 3
        chunk = Chunk(("random", f"theirs:{bot}"), condition, 0, pairs)
        return play_chunk(chunk, [Player(rules), player], rules)


@pytest.mark.parametrize(
    ("bot", "kind", "cause"),
    [
        ("Raises", "raised", "KeyError: 'no <b>such</b> card' (theirs.py, line"),
        ("Hangs", "hung", "no answer in 1 s"),
        ("Exits", "exited", "exit code 3"),
        ("Quits", "raised", "SystemExit"),
        ("Cheats", "illegal", "'mulligan' is illegal"),
        ("Babbles", "illegal", "unknown move 'pass'"),
        ("Forgets", "illegal", "gave None"),
        ("ActRaises", "raised", "KeyError"),
        ("ActHangs", "hung", "no answer in 1 s"),
        ("ActExits", "exited", "exit code 3"),
        ("ActCheats", "illegal", "not -1"),
    ],
)
def test_a_fault_forfeits_the_games_that_it_happens_in(bot, kind, cause):
    """These bots fail on the first turn of each game that they start."""
    result = played(bot)
    assert sorted(forfeit.pair for forfeit in result.forfeits) == list(range(len(result.pairs)))
    assert all((f.side, f.kind) == (1, kind) and cause in f.cause for f in result.forfeits)
    assert all(pair.rewards[1 - pair.first] == 1 for pair in result.pairs)
    assert result.moves[1] > 8 * len(result.pairs)  # it played the other games out


@pytest.mark.parametrize(
    ("bot", "count", "cause"),
    [
        ("Sound", 0, ""),
        ("FailsInBatches", 1, "AssertionError"),
        ("ActsInFloats", 6, "float64"),
        ("Unbuilt", 6, "while loading: TypeError"),
    ],
)
def test_faults_of_a_whole_batch_or_bot(bot, count, cause):
    assert [cause in forfeit.cause for forfeit in played(bot).forfeits] == [True] * count


def test_a_tournament_names_broken_bots_and_keeps_the_others_results(tmp_path):
    bots = "greedy,random,theirs:AlwaysExits,theirs:Raises"
    results = evaluated(tmp_path / "all", *SMALL, f"bots=[{bots}]", "games=20", "workers=2")
    alone = evaluated(tmp_path / "two", *SMALL, "bots=[greedy,random]", "games=20")
    assert results["matches"][0] == alone["matches"][0]
    assert {(f["bot"], f["kind"]): f["count"] for f in results["forfeits"]} == {
        ("theirs:AlwaysExits", "exited"): 8,
        ("theirs:AlwaysExits", "withdrawn"): 52,
        ("theirs:Raises", "raised"): 20,
    }
    assert results["overall"][2]["losses"] == 60
    assert "no &lt;b&gt;such" in (tmp_path / "all/report.html").read_text()


def test_a_bot_that_always_hangs_is_withdrawn(tmp_path):
    match = "agent=theirs:AlwaysHangs", "games=400", "move_seconds=0.02"
    results = evaluated(tmp_path, *SMALL, *match, "opponent=random")
    assert [(f["kind"], f["count"]) for f in results["forfeits"]] == [
        ("hung", 8),
        ("withdrawn", 392),
    ]


def test_tactics_run_alone_and_survive_a_broken_bot(tmp_path):
    results = evaluated(tmp_path, "bots=[theirs:AlwaysExits,greedy]", "tactics=only")
    broken, greedy = results["tactics"]
    assert greedy == {"bot": "greedy", **run_tactics(lambda cards: load_bot("greedy", 0, cards))}
    assert not any(kind["solved"] for kind in broken["kinds"].values())
    lost = [(f["of"], f["kind"], f["count"]) for f in results["forfeits"]]
    rest = len(broken["failed"]) - 8
    assert lost == [("positions", "exited", 8), ("positions", "withdrawn", rest)]
    assert results["matches"] == []


def test_a_bots_hash_follows_its_code_and_the_files_it_reads(users_folder):
    hashes = []
    for weights, comment in [("1", ""), ("1", ""), ("2", ""), ("2", "# edited")]:
        (users_folder / "weights").write_text(weights)
        (users_folder / "theirs.py").write_text(BOTS + comment)
        hashes.append(identify("theirs:Weighted", *setting()))
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3
