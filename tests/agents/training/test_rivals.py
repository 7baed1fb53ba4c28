"""Training against any bot, or a list of them."""

import copy
import json

import numpy as np
import pytest
import torch

from commands import ROOT, run
from learners import tiny_learner, updated
from ninelives_agents import load_bot
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.league import Roster
from ninelives_agents.training.rivals import RivalCollector
from ninelives_env import Batch

MODULE = '''
from pathlib import Path

Path("imported").touch()

class Passive:
    """Checks that it is shown one game at a time."""
    def __init__(self, seed, cards):
        pass

    def new_game(self):
        self.turn = 0

    def move(self, view):
        assert view["turn"] >= self.turn
        self.turn = view["turn"]
        return view["legal_moves"][0]

class Reader(Passive):
    observation_events = 8

class Cheat:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return "bell"

    def act(self, observations, masks):
        return masks.argmin(axis=1)
'''
LOOKAHEAD = (
    *("experiment=lookahead", "threads=1", "variation.cards=20", "ppo.games=8"),
    *("ppo.minibatches=2", "eval.games=2"),
)


@pytest.fixture
def train(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    return lambda *words, **options: run(str(ROOT / "train.py"), *words, cwd=tmp_path, **options)


def uniform(observations, legal, table):
    return torch.zeros(legal.shape).masked_fill(~legal, -1e9), torch.zeros(len(legal))


@pytest.mark.filterwarnings("ignore:.*trained on other cards")
def test_each_game_draws_a_bot_by_the_odds_which_plays_its_own_moves_and_is_credited():
    roster, batch = Roster(["random", "default"]), Batch(16, seed=0, skip_forced=True)
    collector = RivalCollector(batch, 150, roster, torch.from_numpy(batch.cards.features), 0)
    roster.advance(0, None, lambda scores: torch.tensor([0.0, 1.0], dtype=torch.float64))
    played = collector.collect(uniform, None)
    theirs = ~played.learner_moved
    assert torch.equal(theirs, played.seats[:-1] == 1)
    own = load_bot("default").act(played.observations[theirs], played.legal[theirs])
    assert (played.actions[theirs].numpy() == own).all()
    points, games = collector.league_record()
    assert games.tolist() == [0, played.done.sum()]
    assert points[1] / games[1] > 0.8

    roster.advance(0, None, lambda scores: None)
    collector.collect(uniform, None)
    roster.record(*collector.league_record().tolist())
    points, games = np.array(roster.state_dict()["record"])
    assert games.min() > 5
    assert points[0] / games[0] < points[1] / games[1]


@pytest.mark.filterwarnings("ignore:.*trained on other cards")
def test_a_run_against_a_list_resumes_exactly():
    words = "ppo.steps=40", "opponent=[random,default@temperature:2]"
    whole, resumed = updated(tiny_learner(*words), 2), tiny_learner(*words)
    resumed.load_state_dict(copy.deepcopy(whole.state_dict()))
    whole, resumed = (updated(learner, 1).state_dict() for learner in (whole, resumed))
    torch.testing.assert_close(whole["network"], resumed["network"], rtol=0, atol=0)
    assert whole["league"] == resumed["league"]


def test_a_bot_that_remembers_has_one_game_at_a_time(tmp_path, monkeypatch):
    (tmp_path / "passive.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    learner = updated(tiny_learner("opponent=passive:Passive", "ppo.games=4", "ppo.steps=80"), 2)
    assert learner.league.state_dict()["record"][1][0] > 5


def test_the_look_ahead_method_faces_a_list_and_imports_only_what_is_named(train, tmp_path):
    named = "opponent=[mine:Passive,random]", "eval.opponents=[mine:Passive]"
    train(*LOOKAHEAD, *named, "decisions=600", "run_dir=run")
    assert min(load_checkpoint(tmp_path / "run").learner["league"]["record"][1]) > 1
    curve = json.loads((tmp_path / "run/curve.json").read_text())
    assert [*curve["points"][-1]["scores"]] == ["mine:Passive", "random"]
    (tmp_path / "imported").unlink()
    for given, missing in named, named[::-1]:
        refusal = train("resume=run", given, fails=True)
        assert f"name it again with {missing.partition('=')[0]}=" in refusal
    assert not (tmp_path / "imported").exists()
    assert "Exported" in train("resume=run", "decisions=1200", *named)


@pytest.mark.parametrize(
    ("opponent", "message"), [("greedi", "unknown bot 'greedi'"), ("mine:Reader", "keep no events")]
)
def test_an_opponent_that_cannot_play_starts_no_run(train, tmp_path, opponent, message):
    assert message in train(*LOOKAHEAD, f"opponent={opponent}", "run_dir=run", fails=True)
    assert not (tmp_path / "run/checkpoint.pt").exists()


@pytest.mark.parametrize("opponents", ["[]", "[random,random]"])
def test_a_list_holds_different_bots(opponents):
    with pytest.raises(ValueError, match="1 to 64 different"):
        tiny_learner(f"opponent={opponents}")


def test_an_illegal_move_is_never_replaced_in_silence(tmp_path, monkeypatch):
    (tmp_path / "cheats.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    batch = Batch(4, seed=0, skip_forced=True)
    table = torch.from_numpy(batch.cards.features)
    with pytest.raises(ValueError, match="'cheats:Cheat' made a move that is not legal"):
        RivalCollector(batch, 9, Roster(["cheats:Cheat"]), table, 0).collect(uniform, None)
