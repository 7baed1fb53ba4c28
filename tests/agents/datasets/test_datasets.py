import json
import sys
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from commands import ROOT
from examples import behaviour_cloning
from ninelives_agents.apps.commands.record import main
from ninelives_agents.bots.base import RandomBot
from ninelives_agents.datasets import recording
from ninelives_agents.datasets.parquet import Dataset
from ninelives_agents.matches import match
from ninelives_env import Batch, features_of

FORMAT_1 = ROOT / "tests/fixtures/dataset_v1.parquet"


class LastMove(RandomBot):
    def _decide(self, observations, legal):
        return legal.shape[1] - 1 - legal[:, ::-1].argmax(1)


@pytest.fixture
def record(tmp_path, monkeypatch):
    def run(*overrides, out="out"):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["ninelives", "agent=random", f"out={out}", *overrides])
        main()
        return tmp_path / out / "games.parquet"

    return run


def whole(path):
    pieces = list(Dataset(path).batches(100))
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def test_the_rows_are_the_games_and_each_outcome_is_the_movers(record, monkeypatch):
    monkeypatch.setattr(recording, "GAMES_AT_ONCE", 4)
    path = record("games=10", "opponent=greedy", "seed=3")
    rows = whole(path)
    assert pq.ParquetFile(path).num_row_groups == 3
    assert np.unique(rows["game"]).tolist() == list(range(10))
    assert rows["outcome"][rows["seat"] == 1].mean() > 0 > rows["outcome"][rows["seat"] == 0].mean()
    for number in range(4):
        game, own = Batch(4, seed=3).game(number), np.flatnonzero(rows["game"] == number)
        assert rows["step"][own].tolist() == list(range(len(own)))
        for row in own:
            assert rows["seat"][row] == game.to_move
            for name, seen in game.observe(game.to_move, "compact").items():
                np.testing.assert_equal(rows[name][row], seen)
            game.play(rows["action"][row])
        assert game.over
        np.testing.assert_equal(
            rows["outcome"][own], np.where(rows["seat"][own] == game.winner, 1, -1)
        )


def test_a_seed_repeats_and_a_file_is_never_overwritten(record):
    first = record("games=2").read_bytes()
    assert record("games=2", out="again").read_bytes() == first
    with pytest.raises(SystemExit, match="exists"):
        record("games=3")
    assert record("games=2", "seed=1", out="other").read_bytes() != first


def test_an_interruption_keeps_the_finished_games(record, monkeypatch, tmp_path):
    table_of = recording.table_of

    def interrupted(columns, schema):
        if columns["game"][0] == 4:
            raise KeyboardInterrupt
        return table_of(columns, schema)

    monkeypatch.setattr(recording, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(recording, "table_of", interrupted)
    with pytest.raises(SystemExit, match="130"):
        record("games=100")
    assert np.unique(whole(tmp_path / "out/games.parquet")["game"]).tolist() == [0, 1, 2, 3]


def test_format_1_opens_with_its_own_cards():
    dataset, rows = Dataset(FORMAT_1), whole(FORMAT_1)
    assert len(rows["action"]) == len(dataset) > 0
    assert dataset.cards.hash == dataset.about["cards_hash"]
    assert rows["action_mask"][range(len(dataset)), rows["action"]].all()
    assert features_of(rows["observation"], dataset.cards).any()


def test_other_files_are_refused_by_name(tmp_path):
    path, table = tmp_path / "games.parquet", pa.table({"a": [1]})
    for about, reason in ((None, "not a dataset"), ({"format": 2}, "format 2")):
        pq.write_table(
            table.replace_schema_metadata(about and {"ninelives": json.dumps(about)}), path
        )
        with pytest.raises(ValueError, match=f"games.parquet: {reason}"):
            Dataset(path)
    content = FORMAT_1.read_bytes()
    path.write_bytes(content[:-100])
    with pytest.raises(ValueError, match="cannot be read"):
        Dataset(path)
    path.write_bytes(content[:1000] + bytes(50) + content[1050:])
    with pytest.raises(ValueError, match="damaged"):
        whole(path)


def test_the_cloning_example_learns_a_simple_bot(record, monkeypatch, request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(1)  # on shared cores, more are far slower
    monkeypatch.setattr(match, "load_bot", lambda name, *arguments: LastMove(*arguments))
    path = record("games=60")
    monkeypatch.setattr(sys, "argv", ["clone", str(path)])
    behaviour_cloning.main()
    rows = whole(path)
    chosen = behaviour_cloning.Bot().act(rows["observation"], rows["action_mask"])
    chance = (1 / rows["action_mask"].sum(1)).mean()
    assert (chosen == rows["action"]).mean() > chance + 0.25
