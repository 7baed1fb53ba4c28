"""`ninelives tiers` on a tiny run, its parts, the dial, and the shipped tiers."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from hydra import compose, initialize_config_module
from omegaconf import OmegaConf
from scipy.special import expit, logit

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.core.options import checked
from ninelives_agents.ninelives.judging.judge import ABSURDITIES, BELL, judge
from ninelives_agents.ninelives.lookahead import for_tiers
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.ratings import read_ratings
from ninelives_agents.policy.manifest import read_checked, read_manifest
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.tiers_manifest import TIERS, TIERS_FILE, read_tiers
from ninelives_agents.tiers import pipeline, teaching
from ninelives_agents.tiers.arena import Arena
from ninelives_agents.tiers.checks import passing_limits, run_checks, unportable_parts
from ninelives_agents.tiers.fitting import best_policy, fit_weakness, narrowed
from ninelives_agents.tiers.installing import WORK_FOLDER, replacing_tiers
from ninelives_agents.tiers.options import TiersOptions
from ninelives_agents.tiers.progress import PROGRESS_FOLDER
from ninelives_agents.tiers.student import prepared
from ninelives_agents.training.checkpoint import load_checkpoint, save_state
from ninelives_env import LAYOUT, Batch, load_cards

SHIPPED = ROOT / "checkpoints"
RUN = ROOT / "tests/fixtures/run_v1"
LOOKAHEAD_RUN = ROOT / "tests/fixtures/lookahead_v1"
TINY = [
    *("threads=1", "select_games=2", "fit_games=2", "least_blocks=0", "checks.games=4"),
    *("style_games=2", "tune.decisions=1", "checks.threats_stopped=0"),
    "checks.threats_stopped_if_weak=0",
    *(f"{c}.{k}" for c in ("finish", "weaken") for k in ("updates=2", "games=8", "minibatch=8")),
    *(f"checks.{name}=0" for name in ("least_gap", "against_random", "against_source")),
    *("checks.wins_taken=0", "checks.gap_spread=1", "checks.class_lead=-1.01"),
    *("checks.absurd_rate=100", "checks.dial_elo=10000"),
]


def options_of(*overrides):
    with initialize_config_module("ninelives_agents.configs", version_base="1.3"):
        config = compose("tiers", ["out=unused", *overrides])
    return checked(TiersOptions, OmegaConf.to_container(config))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def fill(folder, text):
    (folder / "report.html").write_text(text)
    for name in (*TIERS, "lookahead"):
        (folder / name).mkdir()
        (folder / name / "manifest.json").write_text(text)
    (folder / TIERS_FILE).write_text(text)


@pytest.fixture
def patch(tmp_path, monkeypatch):
    monkeypatch.setattr("ninelives_agents.tiers.fitting._HALVINGS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.fitting._CLOSE_ROUNDS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.measuring._TIMED_ROUNDS", 1)
    monkeypatch.setattr(for_tiers, "_WEAKNESSES", (0, 1))
    monkeypatch.setattr(for_tiers, "_BELOW_NOVICE", (2,))
    monkeypatch.setattr(teaching, "_WARM_UP_MOVES", 4)
    card = "{name: Tier Cat, type: minion, cost: 1, attack: 1, health: 2, keywords: [poison]}"
    (tmp_path / "patch.yaml").write_text(f"settings: {{max_turns: 4}}\ncards: [{card}]")
    return tmp_path / "patch.yaml"


def test_cards_become_bots_and_a_failed_try_keeps_its_work(tmp_path, patch, monkeypatch, capsys):
    out, cards = tmp_path / "out", load_cards(patch)
    shutil.copytree(RUN / "policy", out / "mine")
    fill(out, "old")
    before, given = contents(out), [*TINY, f"out={out}", f"cards={patch}"]
    given += ["checks.model_bytes=1", "checks.least_gap=1", "checks.class_lead=1"]
    with pytest.raises(ValueError, match=r"(?s)is unchanged.*model_bytes of beginner") as failure:
        pipeline.make_tiers(options_of(*given))
    assert {p: c for p, c in contents(out).items() if PROGRESS_FOLDER not in p.parts} == before
    assert "FAILED" in (out / PROGRESS_FOLDER / "report.html").read_text()

    kept = contents(out / "mine")
    for step in ("training.ppo.PPO.update", "tiers.teaching.Miner", "tiers.pipeline.fit_weakness"):
        monkeypatch.setattr(f"ninelives_agents.{step}", None)
    monkeypatch.setattr(Arena, "meet", None)
    advised = str(failure.value).splitlines()[-1].split()
    made = pipeline.make_tiers(options_of(*given, *advised))
    parts = [*TIERS, TIERS_FILE, "lookahead", "report.html", "mine"]
    assert sorted(path.name for path in out.iterdir()) == sorted(parts)
    assert contents(out / "mine") == kept
    assert read_tiers(out) == made
    assert made.cards_hash == cards.hash != made.training["cards_hash"]
    assert not any(str(tmp_path) in path.read_text() for path in out.rglob("*.json"))
    assert (made.tiers[-1].weakness, len(made.dial), made.env_version) == (0, 4, 2)
    for tier in made.tiers:
        manifest = load_bot(out / tier.name, cards=cards).manifest
        assert (manifest.sha256, manifest.takes_winning_blow) == (tier.sha256, True)
        assert tier.conduct["turns"] > 0
    lookahead = load_bot(out / "lookahead", cards=cards, rating="easy", style="rush")
    assert lookahead.manifest.cards_hash == cards.hash
    assert lookahead.highest == made.styles["plain"][-1]
    assert "Step 5 of 5" in capsys.readouterr().out


@pytest.mark.parametrize("run", [RUN, LOOKAHEAD_RUN])
def test_a_run_of_either_method_has_its_part_in_the_tiers(tmp_path, patch, run):
    given = f"run_dir={run}", f"out={tmp_path}", f"cards={patch}", "tune.decisions=0"
    start = [f"start={RUN / 'policy'}"] * (run != RUN)
    made = pipeline.make_tiers(options_of(*TINY, *given, *start))
    assert made.training["source"].startswith("last" if run == RUN else "policy, weights")
    teacher = read_weights(tmp_path / "lookahead")[0]
    if run == RUN:
        assert teacher == read_weights(SHIPPED / "lookahead")[0]
    else:
        assert teacher.training["decisions"] == load_checkpoint(run).learner["decisions"]


def test_the_released_courses_settings_go_to_the_one_course():
    course = options_of("finish.updates=3", "weaken.updates=4", "weaken.games=5").teach
    assert (course.updates, course.games, course.minibatch) == (7, 5, options_of().teach.minibatch)


def test_teaching_cuts_absurd_moves_and_goes_on_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_LEAST_SHARE", 1)
    monkeypatch.setattr(teaching, "_WARM_UP_MOVES", 12)
    monkeypatch.setattr(teaching, "_SAVE_SECONDS", 0)
    arena = Arena("ninelives", load_cards(), seed=0, threads=2)
    monkeypatch.setattr(teaching, "_UPDATES_A_POOL", 20)
    source = prepared(best_policy(load_checkpoint(RUN), RUN, arena, 2)[1], 0, 16, arena.pool)
    sizes = "updates=30", "games=64", "minibatch=128", "learning_rate=0.04"
    options = options_of(*(f"teach.{size}" for size in sizes)).teach
    course, saved = teaching.Course(options, SHIPPED / "lookahead", arena.pool, 0, 4), []

    def save_and_stop_once(path, state):
        save_state(path, state)
        saved.append(state["updates"])
        if state["updates"] == 10:
            raise KeyboardInterrupt

    monkeypatch.setattr(teaching, "save_state", save_and_stop_once)
    with pytest.raises(KeyboardInterrupt):
        teaching.teach(source, course, tmp_path / "state")
    line = teaching.teach(source, course, tmp_path / "state")
    assert saved == list(range(1, 31))
    conduct = arena.meet("test", arena.maker(line.at(0)), arena.maker(source), 60, True).conduct
    after, before = (sum(side[kind] for kind in ABSURDITIES) / side["turns"] for side in conduct)
    assert after < before / 2
    again = teaching.teach(source, course, tmp_path / "state").at(0.5)
    torch.testing.assert_close(again.weights, line.at(0.5).weights, rtol=0, atol=0)
    moved = {name for name, w in again.weights.items() if not w.equal(line.strong.weights[name])}
    assert moved == {"kind", "mix.weight", "mix.bias", "score.weight"}


def test_teaching_on_two_threads_gives_what_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_WARM_UP_MOVES", 4)
    policy, cards = StoredPolicy.read("easy", "ninelives"), load_cards()
    sizes = "updates=6", "games=16", "minibatch=16", "varied_share=0"
    options = options_of(*(f"teach.{size}" for size in sizes)).teach
    courses = (teaching.Course(options, SHIPPED / "lookahead", cards, 0, n) for n in (1, 2))
    one, two = (teaching.teach(policy, c, tmp_path / str(c.threads)).at(0.5) for c in courses)
    assert not one.weights["score.weight"].equal(policy.weights["score.weight"])
    torch.testing.assert_close(one.weights, two.weights, rtol=0, atol=0)


def positions(games, steps):
    batch = Batch(games, seed=0)
    for _ in range(steps):
        batch.step(batch.random_actions())
    arrays = batch.observation, batch.action_mask > 0, batch.cards.features
    return batch, [*map(torch.as_tensor, arrays)]


def test_a_policy_that_gains_a_block_and_a_foresight_plays_as_it_did():
    policy, (batch, inputs) = StoredPolicy.read("default", "ninelives"), positions(16, 20)
    grown = prepared(policy, policy.model.blocks + 1, 8, batch.cards)
    assert (grown.model.blocks, grown.model.foresight_width) == (policy.model.blocks + 1, 8)
    assert grown.model.grows_from(policy.model)
    assert not grown.model.model_copy(update={"foresight_width": 9}).grows_from(grown.model)
    before, after = (each.network()(*inputs) for each in (policy, grown))
    torch.testing.assert_close(after[0].softmax(1), before[0].softmax(1))
    torch.testing.assert_close(after[1], before[1])


def test_the_shipped_foresight_knows_what_a_move_comes_to():
    batch, (seen, legal, table) = positions(200, 45)
    rows = batch.compact(np.arange(len(batch)), batch.core.latest)
    verdicts = judge(rows, legal.numpy(), batch.cards, np.random.default_rng(0))
    with torch.no_grad():
        detail = StoredPolicy.read("beginner", "ninelives").network().in_detail(seen, legal, table)
    games, actions = legal.numpy().nonzero()
    lives = rows[games, LAYOUT.fields.index("theirs.lives")]
    damage = verdicts.damage[games, actions]
    goes_on = legal.numpy()[games, BELL] & (damage < lives) & (damage > 0)
    foreseen = detail.forecast.overkill[:, 0].numpy() + lives
    assert goes_on.sum() > 200
    assert (foreseen.round() == damage)[goes_on].mean() > 0.8


def test_a_snapshot_is_chosen_only_if_it_is_stronger(tmp_path):
    checkpoint = load_checkpoint(RUN)
    trained = StoredPolicy.read("default", "ninelives")
    backwards = trained.weights | {"score.weight": -trained.weights["score.weight"]}
    options = checkpoint.options.model_copy(update={"model": trained.model})
    (tmp_path / "snapshots").mkdir()
    snapshot = shutil.copy(
        SHIPPED / "default/weights.safetensors", tmp_path / "snapshots/8.safetensors"
    )
    arena = Arena("ninelives", load_cards(), seed=0, threads=1)

    def chosen(last):
        run = type(checkpoint)(options, arena.pool, {"average": last})
        return best_policy(run, tmp_path, arena, 20)[0]

    assert (chosen(backwards), chosen(trained.weights)) == ("snapshot 8", "last")
    snapshot.write_bytes(b"cut short")
    with pytest.raises(ValueError, match=r"8\.safetensors: damaged"):
        chosen(backwards)


@pytest.mark.parametrize("logits", [lambda w: 4 * w, lambda w: 5 * w**4, lambda w: 2 * w**0.7])
def test_fitting_finds_the_gap_on_a_noisy_curve(logits):
    random = np.random.default_rng(0)

    def score(weakness, games):
        return random.binomial(games, expit(logits(weakness))) / games

    gaps = [expit(logits(fit_weakness(score, 0, 0.66, 6000))) for _ in range(40)]
    assert np.abs(np.array(gaps) - 0.66).mean() < 0.009


def test_the_lower_gaps_narrow_only_as_far_as_is_needed_and_allowed():
    fitted = [0, 0.4, 0.6, 0.8, 1.0]
    assert narrowed(fitted, lambda weakness: True, 0.66, 0.64) == fitted
    enough, most = (narrowed(fitted, lambda w, top=top: w < top, 0.66, 0.64) for top in (0.97, 0))
    assert enough[:2] == most[:2] == fitted[:2]
    assert most[-1] < 0.95 < enough[-1] < 0.97
    gaps = expit(logit(0.66) * np.diff(most[1:]) / 0.2)
    assert gaps == pytest.approx(0.64, abs=0.001)
    assert narrowed(fitted, lambda weakness: False, 0.66, 0.7) == fitted


@pytest.mark.parametrize(("lowest", "count"), [(-50, 8), (-160, 10), (-9999, 11)])
def test_a_style_goes_below_the_novice_only_to_reach_the_lowest_tier(tmp_path, lowest, count):
    shutil.copytree(SHIPPED / "lookahead", tmp_path, dirs_exist_ok=True)
    tiers = {"beginner": lowest, "expert": 100}

    def lead(name, bot, tier):
        return 200 - 250 * float(name.split()[1]) - tiers[tier]

    elos = for_tiers.write_ratings(tmp_path, load_cards(), tiers, 2, lead)
    assert {len(levels) for levels in elos.values()} == {count}
    weakest = read_ratings(tmp_path, read_weights(tmp_path)[0]).settings_at("beginner", "rush")
    assert (weakest["hand"] > 0) == (count > 8)


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("renames", range(17))
def test_a_swap_that_is_cut_short_is_undone(tmp_path, monkeypatch, renames, killed):
    fill(tmp_path, "old")
    before, rename, done = contents(tmp_path), Path.rename, []

    def failing(path, target):
        done.append(path)
        if len(done) == renames + 1 or (killed and len(done) > renames):
            raise OSError("cut short")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", failing)
        with pytest.raises(OSError, match="cut short"), replacing_tiers(tmp_path) as folder:
            fill(folder, "new")
    if killed:
        with pytest.raises(LookupError), replacing_tiers(tmp_path):
            raise LookupError
    assert contents(tmp_path) == before


def test_out_is_refused_if_it_is_in_use_or_holds_something_else(tmp_path):
    with replacing_tiers(tmp_path) as folder:
        with pytest.raises(ValueError, match="another process"), replacing_tiers(tmp_path):
            pass
        fill(folder, "new")
    assert not (tmp_path / WORK_FOLDER).exists()
    (tmp_path / "easy/manifest.json").rename(tmp_path / "easy/notes.txt")
    with pytest.raises(ValueError, match="easy is not an exported"), replacing_tiers(tmp_path):
        pass
    (tmp_path / "other").mkdir()
    (tmp_path / "other/report.html").write_text("an evaluation's")
    with pytest.raises(ValueError, match="not a report on"), replacing_tiers(tmp_path / "other"):
        pass


def test_an_operator_outside_the_subset_is_found(tmp_path):
    model = onnx.load(RUN / "policy/policy.onnx")
    model.graph.node[0].op_type, model.opset_import[0].version = "Loop", 17
    onnx.save(model, tmp_path / "policy.onnx")
    assert unportable_parts(tmp_path / "policy.onnx") == ["opset 17", "Loop"]


def test_a_stored_manifest_opens_and_a_bad_one_says_why(tmp_path):
    text = (ROOT / "tests/fixtures/tiers_v1.json").read_text()
    (tmp_path / TIERS_FILE).write_text(text)
    assert tuple(tier.name for tier in read_tiers(tmp_path).tiers) == TIERS
    for content, message in [
        (text[:99], "not valid JSON"),
        (json.dumps(json.loads(text) | {"format": 2}), "upgrade"),
        (json.dumps(json.loads(text) | {"tiers": []}), "two or more"),
        (text.replace('"beginner"', '"../beginner"'), "name"),
    ]:
        (tmp_path / TIERS_FILE).write_text(content)
        with pytest.raises(ValueError, match=f"tiers.json: .*{message}"):
            load_bot(tmp_path, rating=0)


def test_the_shipped_tiers_are_those_that_were_checked():
    tiers = read_tiers(SHIPPED)
    assert tiers.cards_hash == load_cards().hash
    limits = options_of().checks
    assert [check for check in run_checks(tiers, SHIPPED, limits) if not check.passed] == []
    assert load_bot("lookahead").lowest == tiers.tiers[0].elo
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 25_000_000
    for tier in tiers.tiers:
        manifest = read_manifest(SHIPPED / tier.name, "ninelives")
        files = {name: read_checked(SHIPPED / tier.name, name, manifest) for name in tier.sha256}
        assert (manifest.sha256, len(files["policy.onnx"])) == (tier.sha256, tier.model_bytes)


def test_the_advised_limits_are_the_nearest_that_pass():
    tiers = read_tiers(SHIPPED)
    tiers.tiers[0].conduct["threats_stopped"] = tiers.tiers[-1].conduct["wins_taken"] = 0
    strict = "gap_spread=0", "threats_stopped=1", "absurd_rate=1e-9", "dial_elo=1e-9", "least_gap=1"
    given = [f"checks.{limit}" for limit in strict]

    def failed(*more):
        checks = run_checks(tiers, SHIPPED, options_of(*given, *more).checks)
        return [check for check in checks if not check.passed]

    advised = passing_limits(failed())
    assert failed(*advised) == []
    assert {"checks.wins_taken=0", "checks.threats_stopped_if_weak=0"} < set(advised)
    least = min(check.figure for check in failed() if check.name == "least_gap")
    assert options_of(*advised).checks.least_gap == pytest.approx(least, abs=0.0011)
    tiers.tiers[0].conduct["shown_blows_missed"] = 1
    assert passing_limits(failed()) == []


def test_the_shipped_dial_shares_moves_between_two_tiers():
    easy, medium = read_tiers(SHIPPED).tiers[1:3]
    batch = Batch(400, seed=0, skip_forced=True)
    for _ in range(25):
        batch.step(batch.random_actions())
    seen = batch.observation, batch.action_mask
    lower, upper = (load_bot(tier.name).act(*seen) for tier in (easy, medium))
    dial = load_bot(f"dial@rating={easy.elo + 0.8 * (medium.elo - easy.elo)}")
    actions = dial.act(*seen)
    assert ((actions == lower) | (actions == upper)).all()
    assert 0.65 < (actions == upper)[lower != upper].mean() < 0.95
    dial.rating = easy.elo
    assert (dial.act(*seen) == lower).all()
    for rating in (None, "high", True, float("nan"), dial.lowest - 1, dial.highest + 1):
        with pytest.raises(ValueError, match="rating: expected a number from"):
            dial.rating = rating


def test_the_shipped_ratings_do_not_serve_for_another_policy(tmp_path):
    shutil.copy(SHIPPED / TIERS_FILE, tmp_path)
    for name in TIERS:
        (tmp_path / name).symlink_to(SHIPPED / "easy")
    with pytest.raises(ValueError, match=r"beginner: not the policy that tiers\.json rates"):
        load_bot(tmp_path, rating=0)
