import hashlib
import json
import shutil
import subprocess

import numpy as np
import onnx
import onnxruntime
import pytest
import safetensors.torch
import torch

from commands import ROOT, run
from ninelives_agents import load_bot
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_env import LAYOUT, Batch, Game, load_cards
from outside_tools import program
from random_play import random_pool

SHIPPED = ROOT / "checkpoints" / "default"
FIXTURE = ROOT / "tests" / "fixtures" / "run_v1" / "policy"
pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


def read(folder, name):
    return json.loads((folder / name).read_text())


def assert_agree(network, folder, cards):
    bot, batch = load_bot(folder, cards=cards), Batch(150, seed=5, cards=cards, yard_rules=None)
    for _ in range(40):
        legal = torch.from_numpy(batch.action_mask != 0)
        observation, table = map(torch.from_numpy, (batch.observation, cards.features))
        with torch.no_grad():
            logits, values = network(observation, legal, table)
        probabilities, exported_values = bot.evaluate(batch.observation, batch.action_mask)
        np.testing.assert_allclose(probabilities, logits.softmax(1), atol=1e-3)
        np.testing.assert_allclose(exported_values, values, atol=1e-3)
        assert not probabilities[~legal].any()
        played = torch.from_numpy(bot.act(batch.observation, batch.action_mask))
        torch.testing.assert_close(logits[range(150), played], logits.amax(1), atol=1e-3, rtol=0)
        batch.step(batch.random_actions())


@pytest.mark.parametrize("cards", [load_cards(), random_pool(1)], ids=["built-in", "unseen"])
def test_the_exported_bot_agrees_with_the_trained_network(finished_run, cards):
    checkpoint = load_checkpoint(finished_run)
    network = PointerNetwork(LAYOUT, checkpoint.options.model)
    network.load_state_dict(checkpoint.learner["average"])
    assert_agree(network, finished_run / "policy", cards)


def test_the_shipped_bot_agrees_with_its_weights_and_knows_the_built_in_cards():
    manifest = read(SHIPPED, "manifest.json")
    network = PointerNetwork(LAYOUT, ModelOptions(**manifest["model"]))
    network.load_state_dict(safetensors.torch.load_file(SHIPPED / "weights.safetensors"))
    assert_agree(network, SHIPPED, load_cards())
    assert manifest["cards_hash"] == load_cards().hash


def test_a_checkout_with_autocrlf_leaves_the_hashed_files_whole(finished_run, tmp_path):
    shutil.copytree(finished_run / "policy", tmp_path / "mine")
    shutil.copytree(ROOT / "checkpoints", tmp_path / "shipped")
    (tmp_path / "plain.txt").write_bytes(b"\n")
    git = [program("git"), "-C", tmp_path, "-c", "core.autocrlf=true", "-c", "core.safecrlf=false"]
    for command in ["init"], ["add", "."], ["checkout-index", "--all", "--prefix=windows/"]:
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert (tmp_path / "windows/plain.txt").read_bytes() == b"\r\n"
    folders = [path.parent for path in tmp_path.glob("windows/**/manifest.json")]
    assert len(folders) > 1
    for folder in folders:
        for name, expected in read(folder, "manifest.json")["sha256"].items():
            assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == expected, folder


def test_the_onnx_file_keeps_to_what_game_engines_run(finished_run):
    model = onnx.load(finished_run / "policy" / "policy.onnx", load_external_data=False)
    assert (model.ir_version, [(o.domain, o.version) for o in model.opset_import]) == (
        8,
        [("", 15)],
    )
    assert {i.type.tensor_type.elem_type for i in model.graph.input} == {onnx.TensorProto.INT32}
    banned = {"If", "Loop", "Scan", "LSTM", "GRU", "RNN", "LayerNormalization", "NonZero"}
    assert not banned & {node.op_type for node in model.graph.node}
    assert not any(tensor.external_data for tensor in model.graph.initializer)


@pytest.mark.parametrize("folder", [SHIPPED, FIXTURE], ids=["shipped", "format 1"])
def test_a_stored_policy_plays_and_gives_its_golden_outputs(folder):
    golden = read(folder, "golden.json")
    inputs = {name: np.int32(golden[name]) for name in ("observation", "action_mask")}
    inputs["card_table"] = np.int32(read(folder, "cards.json")["table"])
    session = onnxruntime.InferenceSession(folder / "policy.onnx")
    for name in ("probabilities", "value"):
        np.testing.assert_allclose(session.run([name], inputs)[0], golden[name], atol=1e-3)
    game = Game(seed=0)
    assert load_bot(folder).move(game.view(game.to_move)) in game.legal_moves()


def test_a_policy_says_when_it_is_given_other_cards():
    with pytest.warns(UserWarning, match="trained on other cards"):
        load_bot("default", cards=random_pool(0))


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("policy.onnx", lambda data: data[:-9], "policy.onnx: damaged"),
        ("policy.onnx", None, "policy.onnx: cannot be read"),
        ("manifest.json", None, "manifest.json: cannot be read"),
        ("manifest.json", lambda data: data[:99], "not valid JSON"),
        ("manifest.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "format 2"),
        ("manifest.json", lambda data: data.replace(b'"moves":', b'"moved":'), "moves: is missing"),
        ("manifest.json", lambda data: data.replace(b"mine.lives", b"mine.tails"), "env_version"),
    ],
)
def test_a_damaged_policy_is_refused_by_file(tmp_path, name, change, message):
    path = shutil.copytree(FIXTURE, tmp_path / "policy") / name
    if change:
        path.write_bytes(change(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(ValueError, match=message):
        load_bot(path.parent)


def test_a_runs_folder_points_to_its_policy(finished_run):
    with pytest.raises(ValueError, match="its policy is"):
        load_bot(finished_run)


def test_the_export_command_writes_the_same_policy(finished_run, tmp_path):
    run("-m", "ninelives_agents", "export", f"run_dir={finished_run}", f"out={tmp_path}")
    assert read(tmp_path, "manifest.json") == read(finished_run / "policy", "manifest.json")
