"""Hydra's flags and sweeps, and a user's own network, in this process."""

import json
import sys

import pytest
import torch
import yaml

from commands import TINY_RUN
from ninelives_agents import load_bot
from ninelives_agents.apps import cli
from ninelives_agents.policy import user_network
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_env import Game

FLAT = "examples.own_network:FlatNetwork"
SHORT = [option for option in TINY_RUN if not option.startswith("model")] + [
    *("decisions=256", "threads=1", "variation.cards=0", "eval.opponents=[]")
]
FAULTY = """
import torch
from examples.own_network import FlatNetwork

class Idle(FlatNetwork):
    def __init__(self, layout):
        super().__init__(layout)
        self.spare = torch.nn.Linear(1, 1)

class Column(FlatNetwork):
    def forward(self, *inputs):
        logits, values = super().forward(*inputs)
        return logits, values[:, None]

class Exotic(FlatNetwork):
    def forward(self, *inputs):
        logits, values = super().forward(*inputs)
        return logits, values.erfinv()
"""


@pytest.fixture
def ninelives(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        """Like a new process, it knows no class that an earlier call named."""
        monkeypatch.setattr(user_network, "_named_by_user", {})
        monkeypatch.setattr(sys, "argv", ["ninelives", *arguments])
        try:
            cli.main()
        except SystemExit as stop:
            if stop.code:
                raise
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    threads = torch.get_num_threads()
    yield run
    torch.set_num_threads(threads)


def files(folder, name):
    return sorted(path.parent.relative_to(folder).as_posix() for path in folder.rglob(name))


@pytest.mark.parametrize("command", ["train", "evaluate", "record"])
def test_help_and_cfg_show_the_options_and_write_nothing(ninelives, command, tmp_path):
    assert ninelives(command, "--help").startswith(f"ninelives {command} ")
    assert yaml.safe_load(ninelives(command, "--cfg", "job", "seed=7"))["seed"] == 7
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("overrides", "folders"),
    [
        ("-m seed=1,2 hydra.sweep.dir=all", ["all/0", "all/1"]),
        ("-m seed=1,2 out=mine", ["mine/0", "mine/1"]),
        ("-m seed=1,2 out=seed-${seed}", ["seed-1", "seed-2"]),
        ("-m out=a,b", ["a", "b"]),
        ("hydra.run.dir=here", ["here"]),
    ],
)
def test_each_job_has_its_own_folder(ninelives, tmp_path, overrides, folders):
    ninelives("record", *overrides.split(), "agent=random", "games=1")
    assert files(tmp_path, "games.parquet") == folders


@pytest.mark.parametrize(
    ("overrides", "reason"),
    [
        ("ppo.clip=0.2,-1 -m", r"ppo.clip=-1.*\nppo.clip: .* greater than 0"),
        ("+ppo.clipp=1", "ppo.clipp: Extra"),
        ("model.card_width=0", "model.card_width: .* 1, not 0$"),
        ("eval.opponents=[gredy]", "nearest is 'greedy'"),
        ("+network_args.width=8", "need network="),
        (f"network={FLAT} model=large", "model: it shapes our network"),
        (f"network={FLAT} +network_args.wide=8", "network_args: .*'wide'"),
        (f"network={FLAT} init=default", "fixes the network's shape"),
        ("network=faulty:Absent", "no attribute 'Absent'"),
        ("network=faulty:Idle", "no gradient reaches .*spare.weight"),
        ("network=faulty:Column", r"expected logits .* not \(3, 188\) and \(3, 1\)"),
        ("network=faulty:Exotic", "cannot be exported"),
    ],
)
def test_a_bad_option_stops_before_any_training(ninelives, tmp_path, overrides, reason):
    (tmp_path / "faulty.py").write_text(FAULTY)
    with pytest.raises(SystemExit, match=reason):
        ninelives("train", *SHORT, *overrides.split())
    assert files(tmp_path, "checkpoint.pt") == []


def test_a_misspelt_key_is_refused(ninelives, capsys):
    with pytest.raises(SystemExit):
        ninelives("train", "ppo.clipp=1")
    assert "ppo.clipp" in capsys.readouterr().err


def test_a_users_class_trains_in_a_sweep_and_is_imported_only_when_named(ninelives, tmp_path):
    module = tmp_path / "my_network.py"
    module.write_text("from examples.own_network import FlatNetwork as Mine")
    named = "network=my_network:Mine"
    ninelives("train", "-m", *SHORT, named, "+network_args.width=4,6", "run_dir=run")
    del sys.modules["my_network"]
    manifest = json.loads((tmp_path / "run/1/policy/manifest.json").read_text())
    assert manifest["model"] == {"network": "my_network:Mine", "network_args": {"width": 6}}

    view = (game := Game(seed=0)).view(game.to_move)
    assert load_bot("run/1/policy").move(view) in view["legal_moves"]
    for command in (
        ["train", "resume=run/1"],
        ["train", *SHORT, "init=run/1/policy"],
        ["train", *SHORT, "opponent=run/1/policy"],
        ["export", "run_dir=run/1"],
    ):
        with pytest.raises(SystemExit, match=f"If you trust it.*{named}"):
            ninelives(*command)
    assert "my_network" not in sys.modules

    with pytest.raises(SystemExit, match="resuming keeps that"):
        ninelives("train", "resume=run/1", named, "+network_args.width=4")
    ninelives("train", "resume=run/1", named, "decisions=512")
    assert load_checkpoint(tmp_path / "run/1").learner["decisions"] == 512
    ninelives("export", "run_dir=run/0", named, "out=again")
    ninelives("train", *SHORT, "init=again", named, "run_dir=further")
    assert load_checkpoint(tmp_path / "further").options.model.network_args == {"width": 4}
