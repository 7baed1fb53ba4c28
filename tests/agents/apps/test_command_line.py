"""Paths and names as people type them, and what a command says when it cannot go on."""

import errno
import io
import json
import os
import shutil
import sys

import pytest
import safetensors.torch
import torch
import yaml
from tensorboard.summary.writer.record_writer import RecordWriter

from commands import TINY_RUN
from ninelives_agents import load_bot
from ninelives_agents.apps import cli
from ninelives_agents.evaluation.journal import Journal
from ninelives_agents.training.checkpoint import load_checkpoint

CARDS = "cards: [{name: Old Tom, type: minion, cost: 2, attack: 2, health: 1}]"
NAMES = [
    *("карты.csv", "cards (1).csv", "v=2.csv", "2026_12_29", "1e3", "1.50", "007", "inf", "true"),
    *("Tom's cards.csv", "[old]", "[old] a.csv", "a#1&b;c!.csv", "{new}", "res (1)", "猫/🐈"),
    *("mcts@rollouts=200", r"C:\Users\Zoë\cards.csv", "a (1, 2).csv"),
]
SHORT = [*TINY_RUN, "threads=1", "variation.cards=0", "decisions=768", "run_dir=run"]
RECORD = ["record", "agent=random", "games=1"]
no_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture
def ninelives(tmp_path, monkeypatch, capsys):
    """Gives all that the command printed."""

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["ninelives", *arguments])
        code = None
        try:
            cli.main()
        except SystemExit as stop:
            code = stop.code
        said = "".join(capsys.readouterr()) + (code if isinstance(code, str) else "")
        assert bool(code) == fails, said
        return said

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    threads = torch.get_num_threads()
    yield run
    torch.set_num_threads(threads)


def config(ninelives, command, *overrides):
    return yaml.safe_load(ninelives(command, *overrides, "--cfg", "job", "--resolve"))


@pytest.mark.parametrize("name", NAMES)
def test_a_path_or_a_name_is_kept_as_typed(ninelives, name):
    keys = ("out", "cards", "agent", "opponent", "anchor", "suite")
    words = [f"{key}={name}" for key in (*keys, "+train.init")]
    read = config(ninelives, "evaluate", *words, f"bots=[{name}.x, greedy]")
    assert [read[key] for key in keys] == [name] * len(keys)
    assert (read["train"], read["bots"]) == ({"init": name}, [f"{name}.x", "greedy"])


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("train", "run_dir resume init opponent cards"),
        ("tiers", "run_dir out cards cache"),
        ("export", "run_dir out"),
        ("record", "out cards agent opponent"),
        ("bench", "out"),
    ],
)
def test_every_command_does_so(ninelives, command, keys):
    read = config(ninelives, command, *(f"{key}=2026_12_29" for key in keys.split()))
    assert {read[key] for key in keys.split()} == {"2026_12_29"}


@pytest.mark.parametrize(
    ("override", "value"),
    [
        ("cards=null", None),
        ("cards='null'", "null"),
        ('cards="a, b.csv"', "a, b.csv"),
        (r"cards=a\ \(1\)\,b.csv", "a (1),b.csv"),
        ("cards=карты-${seed}", "карты-0"),
        ("cards=${oc.env:ABSENT_VARIABLE,mine}", "mine"),
        ("resume=false", False),
        ("seed=1_000", 1000),
        ("decks=[]", []),
        ("decks=[[моя.txt,'a, b'],null]", [["моя.txt", "a, b"], None]),
    ],
)
def test_hydras_own_syntax_holds(ninelives, override, value):
    assert config(ninelives, "evaluate", override)[override.partition("=")[0]] == value


def test_a_comma_is_a_sweep_unless_a_file_has_that_name(ninelives, tmp_path):
    assert "--multirun" in ninelives(*RECORD, "cards=a,b.yaml", fails=True)
    (tmp_path / "a,b.yaml").write_text(CARDS)
    ninelives(*RECORD, "cards=a,b.yaml")


@pytest.mark.parametrize(
    "words",
    [
        "record agent=random -m games=1 out=1_0,é",
        "record agent=random games=1 --multirun out=choice(1_0,é)",
        "-m record agent=random games=1 out='1_0','é'",
    ],
)
def test_a_sweep_takes_its_flag_anywhere_and_any_names(ninelives, tmp_path, words):
    ninelives(*words.split())
    assert {path.parent.name for path in tmp_path.rglob("*.parquet")} == {"1_0", "é"}


def test_a_tilde_is_the_home_folder(ninelives, tmp_path):
    home = tmp_path / "home"
    read = config(ninelives, "evaluate", "out=~/a", "cards='~/b'", "bots=[search:~/c,~$d]")
    assert (read["out"], read["cards"]) == (f"{home}/a", f"{home}/b")
    assert read["bots"] == [f"search:{home}/c", "~$d"]
    ninelives("cards", "export", "~/all.yaml")
    ninelives("cards", "check", "cards=~/all.yaml")
    ninelives("ladder", "enter", "random", "--cards=~/all.yaml")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_folder_named_like_an_option_is_a_folder(ninelives, finished_run, tmp_path):
    shutil.copytree(finished_run / "policy", tmp_path / "seed=1" / "policy")
    assert "seed=1/policy" in ninelives("ladder", "enter", "seed=1/policy")


def test_a_console_that_lacks_a_letter_does_not_fail_the_command(ninelives, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        ninelives(*RECORD, "out=и")
    assert rb"\u0438" in console.buffer.getvalue()


@pytest.mark.parametrize(
    ("words", "fails"),
    [
        ("record agent=random games=1 out=NAME", False),
        ("record agent=random games=1 cards=NAME.csv", True),
        ("record games=NAME", True),
        ("cards check NAME.csv", True),
        ("cards export NAME.csv", False),
        ("cards schema NAME", True),
        ("ladder --home NAME", False),
        ("serve NAME", True),
    ],
)
def test_escape_codes_in_a_name_do_not_reach_the_terminal(ninelives, words, fails):
    said = ninelives(*words.replace("NAME", "a\x1b[31mRED").split(), fails=fails)
    assert "31mRED" in said
    assert "\x1b[31mRED" not in said


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("train ppo.lr=1", "ppo has: games, steps, epochs, minibatches, learning_rate"),
        ("train ppo.lr=1", "nearest is 'ppo.learning_rate'"),
        ("train learning_rate=1", "nearest is 'ppo.learning_rate'"),
        ("train ppo.clipp=1", "nearest is 'ppo.clip'"),
        ("train -m seed=1,2 pop.clip=1", "unknown option 'pop.clip'"),
        ("evaluate oponent=random", "nearest is 'opponent'"),
    ],
)
def test_a_misspelt_key_is_not_told_to_add_itself(ninelives, words, hint):
    said = ninelives(*words.split(), fails=True)
    assert hint in said
    assert "+" not in said


@pytest.mark.parametrize(
    "words",
    ["evaluate train.seed=1", "train network_args.width=8", "tiers checks.against_greedy=1"],
)
def test_a_key_that_may_be_added_is(ninelives, words):
    assert f"+{words.split()[1]}" in ninelives(*words.split(), fails=True)


def test_a_misspelt_folder_suggests_no_bot():
    with pytest.raises(ValueError, match=r"'runs/gready': there is no such folder$"):
        load_bot("runs/gready")


@pytest.mark.parametrize(
    "overrides",
    [
        "",
        "ppo.minibatches=1",
        "ppo.minibatches=1 eval.every=1",
        "ppo.minibatches=1 decisions=1 eval.opponents=[]",
    ],
)
def test_a_diverged_run_says_so_and_saves_only_finite_weights(ninelives, tmp_path, overrides):
    words = *SHORT, "ppo.learning_rate=1e30", "checkpoint_seconds=0", *overrides.split()
    assert "training diverged" in ninelives("train", *words, fails=True)
    saved = [safetensors.torch.load_file(path) for path in tmp_path.rglob("*.safetensors")]
    saved += [load_checkpoint(tmp_path / "run").learner[key] for key in ("network", "average")]
    assert all(weight.isfinite().all() for weights in saved for weight in weights.values())
    assert not (tmp_path / "run" / "policy").exists()


@pytest.mark.parametrize("content", ['{"format": 1, "poi', "", '{"format": 1, "points": [3]}'])
def test_a_damaged_curve_is_named_and_the_run_resumes(ninelives, finished_run, tmp_path, content):
    run_dir = shutil.copytree(finished_run, tmp_path / "run")
    (run_dir / "curve.json").write_text(content)
    assert "curve.json: " in ninelives("train", "resume=run", "decisions=5376")
    assert json.loads((run_dir / "curve.json").read_text())["points"][-1]["decisions"] == 5376
    assert (run_dir / "curve.unreadable.json").read_text() == content


@no_dev_full
@pytest.mark.parametrize(
    ("words", "file", "named"),
    [
        ("cards export a.csv", "a.csv.PID.partial", "a.csv"),
        ("record agent=random games=1 out=.", "games.parquet.partial", "games.parquet"),
        ("record -m games=1,2 hydra.sweep.dir=.", "multirun.yaml", "multirun.yaml"),
    ],
)
def test_a_full_disk_names_the_file(ninelives, tmp_path, words, file, named):
    (tmp_path / file.replace("PID", str(os.getpid()))).symlink_to("/dev/full")
    assert f"No space left on device: '{named}" in ninelives(*words.split(), fails=True)


@no_dev_full
def test_a_full_disk_names_the_journal(tmp_path):
    (path := tmp_path / "journal.jsonl").symlink_to("/dev/full")
    with pytest.raises(OSError, match=r"No space left.*journal\.jsonl"):
        Journal(path, resume=False).add("key", 1)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_full_disk_names_tensorboards_folder(ninelives, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(RecordWriter, "write", refuse)
    assert "device: 'run/tensorboard'" in ninelives("train", *SHORT, fails=True)
