"""Training against any bot, or a list of them."""

import json

import numpy as np
import pytest
import torch

from commands import ROOT, TINY_RUN, run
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

class Cheat:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return "bell"

    def act(self, observations, masks):
        return masks.argmin(axis=1)
'''
PLAIN = *TINY_RUN, "eval.opponents=[]", "eval.games=2", "ppo.steps=64"
LOOKAHEAD = (
    *("experiment=lookahead", "threads=1", "variation.cards=20", "ppo.games=8"),
    *("ppo.minibatches=2", "eval.opponents=[]", "eval.games=2"),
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


def test_a_run_against_a_list_resumes_exactly(train, tmp_path):
    steady = "ppo.final_learning_rate=0.014", "ppo.final_entropy=0.07"
    words = *PLAIN, *steady, "opponent=[random,default@temperature=2]"
    train(*words, "decisions=3072", "run_dir=whole")
    train(*words, "decisions=2048", "run_dir=broken")
    train("resume=broken", "decisions=3072")
    whole, broken = (load_checkpoint(tmp_path / name).learner for name in ("whole", "broken"))
    torch.testing.assert_close(whole["network"], broken["network"], rtol=0, atol=0)
    assert whole["league"] == broken["league"]
    curve = json.loads((tmp_path / "whole/curve.json").read_text())
    assert [*curve["points"][-1]["scores"]] == ["random", "default@temperature=2"]


@pytest.mark.parametrize("method", [PLAIN, LOOKAHEAD], ids=["plain", "lookahead"])
def test_a_users_bot_is_faced_and_is_imported_only_when_named(train, tmp_path, method):
    named = "opponent=[mine:Passive,random]"
    train(*method, named, "decisions=2048", "run_dir=run")
    assert min(load_checkpoint(tmp_path / "run").learner["league"]["record"][1]) > 1
    (tmp_path / "imported").unlink()
    assert "name it again with opponent=" in train("resume=run", "decisions=3000", fails=True)
    assert not (tmp_path / "imported").exists()
    assert "Exported" in train("resume=run", "decisions=3000", named)


def test_a_checkpoint_does_not_import_the_bot_that_it_was_scored_against(train, tmp_path):
    train(*PLAIN, "eval.opponents=[mine:Passive]", "decisions=1", "run_dir=run")
    (tmp_path / "imported").unlink()
    assert "name it again with eval.opponents=" in train("resume=run", fails=True)
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("opponent", "message"),
    [("greedi", "unknown bot 'greedi'"), ("[]", "1 to 64"), ("[random,random]", "different")],
)
def test_a_bad_opponent_starts_no_run(train, tmp_path, opponent, message):
    assert message in train(*PLAIN, f"opponent={opponent}", "run_dir=run", fails=True)
    assert not (tmp_path / "run/checkpoint.pt").exists()


def test_an_illegal_move_is_never_replaced_in_silence(tmp_path, monkeypatch):
    (tmp_path / "cheats.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    batch = Batch(4, seed=0, skip_forced=True)
    table = torch.from_numpy(batch.cards.features)
    with pytest.raises(ValueError, match="'cheats:Cheat' made a move that is not legal"):
        RivalCollector(batch, 9, Roster(["cheats:Cheat"]), table, 0).collect(uniform, None)
