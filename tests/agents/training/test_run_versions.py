"""Which version of the observation a run reads, and networks of version 2."""

import shutil

import numpy as np
import pytest
import torch

from commands import ROOT, TINY_RUN, run
from going_on import digest_of
from ninelives_agents import load_bot
from ninelives_agents.datasets.parquet import Dataset
from ninelives_agents.policy.manifest import read_manifest
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.ranks import Ranks
from ninelives_env import LAYOUTS, Batch, load_cards, move_to_action
from ninelives_env.engine.state import OBSERVATION
from ninelives_env.engine.vocabulary import Keyword

GENRE_FILE = ROOT / "benchmarks/genre_cards.csv"
GENRE = load_cards(GENRE_FILE, builtin=False)
ON_GENRE = f"cards={GENRE_FILE}", "builtin_cards=false", "eval.opponents=[random]"
OLD_POLICY = ROOT / "tests/fixtures/run_v1/policy"
RELEASED_RUN = ROOT / "tests/fixtures/run_state_v2"
DEEP = ModelOptions(**dict.fromkeys(ModelOptions.model_fields, 8) | {"blocks": 1, "card_layers": 2})
pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


@pytest.fixture(scope="module")
def inputs():
    batch = Batch(64, seed=0, cards=GENRE, version=2)
    for _ in range(50):
        batch.step(batch.random_actions())
    arrays = batch.observation, batch.action_mask > 0, GENRE.all_features
    return tuple(map(torch.from_numpy, arrays))


def network(version):
    torch.manual_seed(0)
    return PointerNetwork(LAYOUTS[version - 1], DEEP)


def test_the_three_forms_of_a_long_network_agree(inputs):
    net = network(2)
    for other in (net(*inputs, dense=True), net.packed(*inputs)):
        torch.testing.assert_close(other, net(*inputs), atol=1e-4, rtol=1e-4)


def test_a_network_of_version_1_grows_into_version_2_and_plays_as_before(inputs):
    short, long = network(1), network(2)
    long.load_state_dict(short.state_dict())
    (seen, legal, table), close = inputs, {"atol": 1e-5, "rtol": 1e-4}
    bare = seen.clone()  # a foresight counts armour as lives from the start
    bare[:, [armour.column for _, armour in LAYOUTS[1].lives]] = 0
    torch.testing.assert_close(long(bare, legal, table), short(*inputs), **close)
    assert not torch.allclose(long(*inputs)[0], short(*inputs)[0], **close)
    short.foresight = long.foresight = None
    torch.testing.assert_close(long(*inputs), short(*inputs), **close)


def test_a_long_network_reads_keywords_armour_and_which_option_is_which(inputs):
    net, (seen, legal, table) = network(2), inputs

    def outputs(change):
        rows = seen.numpy().copy()
        change(OBSERVATION.over(rows))
        return net(torch.from_numpy(rows), torch.ones_like(legal), table)

    def poison(rows):
        rows["their_extras"]["traits"]["keywords"] ^= 1 << Keyword.POISON

    def armour(rows):
        rows["my_extras"]["armour"] += 5

    def ask(rows):
        rows["asked"]["question"], rows["own"]["dig"] = -1, 0

    for change in (poison, armour):
        assert not torch.equal(outputs(change)[1], outputs(lambda rows: None)[1])
    digs = outputs(ask)[0][:, [move_to_action(f"dig {n}") for n in range(3)]]
    assert (digs[:, 0] != digs[:, 1]).any()


def test_a_run_on_the_wider_grammar_resumes_exports_and_plays_with_version_2(tmp_path):
    coached = "coach.weight=0.1", "coach.drills=0.2"
    run("train.py", *TINY_RUN, *ON_GENRE, *coached, "decisions=256", f"run_dir={tmp_path}")
    run("train.py", f"resume={tmp_path}", "decisions=512")
    manifest = read_manifest(tmp_path / "policy", "ninelives")
    assert (manifest.env_version, manifest.training["decisions"]) == (2, 512)
    assert manifest.observation_fields == list(LAYOUTS[1].fields)
    assert manifest.card_columns == list(LAYOUTS[1].card_columns)
    assert StoredPolicy.read(str(tmp_path / "policy"), "ninelives").network().version == 2
    for cards in (GENRE, load_cards()):
        bot, batch = load_bot(tmp_path / "policy", cards=cards), Batch(4, seed=0, cards=cards)
        for _ in range(30):
            batch.step(bot.act(batch.observation, batch.action_mask))
    lower = f"init={tmp_path / 'policy'}", "version=1", f"run_dir={tmp_path / 'lower'}"
    assert "reads version 2, not 1" in run("train.py", *TINY_RUN, *lower, fails=True)
    assert "resuming keeps that" in run("train.py", f"resume={tmp_path}", "version=1", fails=True)


@pytest.mark.parametrize(
    ("overrides", "version"),
    [
        (("version=2", f"opponent={OLD_POLICY}"), 2),
        (("variation.grammar=whole",), 2),
        ((*ON_GENRE, "version=1", "coach.weight=0.1"), 1),
        ((*ON_GENRE, f"init={OLD_POLICY}"), 2),
    ],
    ids=["asked for", "varied cards", "declined", "grown"],
)
def test_which_version_a_run_takes(tmp_path, overrides, version):
    starts = any(override.startswith("init=") for override in overrides)
    tiny = [override for override in TINY_RUN if not (starts and override.startswith("model."))]
    run("train.py", *tiny, "eval.opponents=[]", *overrides, "decisions=256", f"run_dir={tmp_path}")
    assert read_manifest(tmp_path / "policy", "ninelives").env_version == version


def test_a_run_on_basic_cards_keeps_version_1(finished_run):
    assert read_manifest(finished_run / "policy", "ninelives").env_version == 1


def test_a_released_checkpoint_goes_on_with_its_games_and_resumes(tmp_path):
    checkpoint = load_checkpoint(RELEASED_RUN)
    ranks = Ranks(torch.device("cpu"), checkpoint.options.threads)
    learner = Learner(checkpoint.options, checkpoint.pool, ranks)
    learner.load_state_dict(checkpoint.learner)
    assert digest_of(learner.collectors[0].batch) == (RELEASED_RUN / "goes_on.txt").read_text()
    shutil.copy(RELEASED_RUN / "checkpoint.pt", tmp_path)
    run("train.py", f"resume={tmp_path}", "decisions=512")
    assert read_manifest(tmp_path / "policy", "ninelives").env_version == 1


def test_a_dataset_holds_version_2_only_if_asked(tmp_path):
    rows = []
    for asked in ([], ["version=2"]):
        out = tmp_path / str(len(rows))
        options = *ON_GENRE[:2], "agent=greedy", "games=2", f"out={out}", *asked
        run("-m", "ninelives_agents", "record", *options)
        dataset = Dataset(out / "games.parquet")
        assert dataset.about["env_version"] == len(rows) + 1
        rows.append(next(dataset.batches())["observation"])
    assert (rows[0].shape[1], rows[1].shape[1]) == (624, 1133)
    np.testing.assert_equal(rows[1][:, :624], rows[0])
