"""The bots and commands on the second game."""

import json
import re
import shutil
import sys

import numpy as np
import pytest

import ninelives_env
import ninetales_env
from commands import ROOT, TINY_RUN, run
from evaluating import SMALL_SUITE, evaluated
from freeze_suite import pin, pin_file
from ninelives_agents import load_bot
from ninelives_agents.apps.commands import cards as cards_command
from ninelives_agents.apps.commands import record as record_command
from ninelives_agents.apps.commands import tiers as tiers_command
from ninelives_agents.bots.features import FeaturesBot
from ninelives_agents.datasets.parquet import Dataset
from ninelives_agents.matches.match import play_match
from ninelives_agents.matches.secrecy import secret_repeats
from ninelives_agents.policy.manifest import read_checked, read_manifest
from ninelives_agents.policy.tiers_manifest import read_tiers
from ninetales_client import observation_of
from ninetales_env import LAYOUT, Batch, Game, load_cards

GAME = "ninetales"
SHIPPED = ROOT / "checkpoints/ninetales"
TIERS = ("easy", "medium", "hard")
SHORT_GAMES = "settings: {max_turns: 5}"


class LastMove(FeaturesBot):
    """A user's bot, built with no game named. It picks the last legal attack or block."""

    def choose(self, features, legal):
        secret = legal & [move.startswith(("attack", "block")) for move in LAYOUT.moves]
        legal = np.where(secret.any(axis=1, keepdims=True), secret, legal)
        return np.where(secret.any(axis=1), legal.cumsum(axis=1).argmax(axis=1), legal.argmax(1))


class Raises:
    def __init__(self, seed, cards):
        self.cards = cards

    def move(self, view):
        raise LookupError(view["game"])


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.yaml").write_text(SHORT_GAMES)

    def call(module, *arguments):
        monkeypatch.setattr(sys, "argv", ["ninelives", *map(str, arguments)])
        module.main()
        return capsys.readouterr().out

    return call


@pytest.mark.parametrize("name", ["random", "greedy", "easy", "default", "dial@rating=MIDDLE"])
def test_move_and_act_agree_and_are_legal(name):
    name = name.replace("MIDDLE", str(read_tiers(SHIPPED).tiers[1].elo + 20))
    by_view, by_array = load_bot(name, 3, game=GAME), load_bot(name, 0, load_cards())
    by_array.reseed(3)
    game = Game(seed=1)
    while not game.over:
        move, seen = by_view.move(game.view(game.to_move)), game.observe(game.to_move, "compact")
        assert move == LAYOUT.moves[by_array.act(*(seen[key][None] for key in seen))[0]]
        game.play(move)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("expert", {"game": GAME}, "it plays Nine Lives only. 9Tales has random, greedy"),
        ("mcts@rollouts=5", {"game": GAME}, "it plays Nine Lives only"),
        ("search:hard", {"game": GAME}, "9Tales has no search"),
        (ROOT / "checkpoints/hard", {"game": GAME}, "plays 'ninelives', not 'ninetales'"),
        (SHIPPED / "hard", {}, "plays 'ninetales', not 'ninelives'; give game=ninetales"),
        (SHIPPED, {"rating": 0}, "these tiers play 'ninetales'"),
        ("random", {"game": GAME, "cards": ninelives_env.load_cards()}, "a pool of Nine Lives"),
        ("random", {"game": "9tales"}, "the nearest is 'ninetales'"),
    ],
)
def test_what_belongs_to_the_other_game_is_refused(name, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        load_bot(name, **options)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("tactics=true", "tactics: 9Tales has no tactics"),
        ("suite=night_trek", "9Tales has no campaigns"),
        ("yard_rules=[lantern]", "yard_rules: "),
        (f"suite={SMALL_SUITE}", "this suite is for 'ninelives'"),
    ],
)
def test_an_option_of_the_other_game_is_refused(tmp_path, override, message):
    with pytest.raises(ValueError, match=message):
        evaluated(tmp_path, f"game={GAME}", override)
    assert not any(tmp_path.iterdir())


def test_the_shipped_tiers_are_those_that_were_checked():
    made = read_tiers(SHIPPED)
    assert (made.cards_hash, tuple(tier.name for tier in made.tiers)) == (load_cards().hash, TIERS)
    assert all(check.passed for check in made.checks)
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) < 3_000_000
    for tier in made.tiers:
        manifest = read_manifest(SHIPPED / tier.name, GAME)
        assert (manifest.sha256, manifest.play) == (tier.sha256, "sample")
        assert all(read_checked(SHIPPED / tier.name, name, manifest) for name in tier.sha256)
    assert load_bot("default", game=GAME).manifest == manifest


def test_hard_beats_greedy():
    hard, greedy = (load_bot(name, game=GAME) for name in ("hard", "greedy"))
    assert play_match(hard, greedy, ninetales_env, 30, seed=0, skip_forced=True).score > 0.65


@pytest.mark.parametrize("name", ["greedy", "hard"])
def test_secret_choices_are_drawn(name):
    counts = secret_repeats(load_bot(name, game=GAME), GAME, None, games=12, seed=0)
    for verb in ("attack", "block"):
        assert 0 < counts[f"{verb}_repeats"] < 0.95 * counts[f"{verb}_choices"]


def test_a_bot_with_no_chance_repeats_every_secret_choice():
    counts = secret_repeats(LastMove(0, load_cards()), GAME, None, games=12, seed=0)
    assert counts["attack_repeats"] == counts["attack_choices"] > 0
    assert counts["block_repeats"] == counts["block_choices"]


def test_the_exported_guide_gives_the_observation():
    batch, names = Batch(16, seed=0), load_cards().names
    kept = [".races[" not in field for field in LAYOUT.fields]
    for step in range(1200):
        game = step % len(batch)
        if step % 3 == 0:
            view = batch.game(game).view(int(batch.to_move[game]))
            built = np.array(observation_of(view, LAYOUT.fields, names))
            wrong = np.flatnonzero((built != batch.observation[game]) & kept)
            assert [LAYOUT.fields[column] for column in wrong] == []
        batch.step(batch.random_actions())
    read = {number.column for number in LAYOUT.numbers}
    read |= {n.column for part in (*LAYOUT.places, *LAYOUT.pointers) for n in part.numbers}
    assert all(kept[column] for column in read)


def test_a_suite_is_played_split_by_race_saved_and_resumed(tmp_path, capsys):
    assert pin(GAME) == pin_file(GAME).read_text(), "raise its version and freeze it again"
    overrides = f"game={GAME}", "suite=standard", "agent=greedy", "opponent=random", "games=8"
    results = evaluated(tmp_path, *overrides, "replays=1")
    (match,) = results["matches"]
    assert list(match["by"]) == ["condition", "race", "matchup", "seat", "deck"]
    games = {split: sum(g["games"] for g in by.values()) for split, by in match["by"].items()}
    assert games == {"condition": 8, "race": 16, "matchup": 32, "seat": 8, "deck": 8}
    assert set(match["by"]["race"]) <= set(load_cards().races)
    assert "its race" in (tmp_path / "report.html").read_text()
    assert all(map(ninetales_env.Replay.load, [*(tmp_path / "replays").iterdir()][:1]))
    assert evaluated(tmp_path, *overrides, "replays=1")["matches"] == [match]
    assert "Took 8 games" in capsys.readouterr().out


def test_a_users_bot_forfeits(tmp_path):
    results = evaluated(tmp_path, f"game={GAME}", f"agent={__name__}:Raises", "games=2")
    (forfeit,) = results["forfeits"]
    assert (forfeit["count"], "LookupError: ninetales" in forfeit["causes"][0]) == (2, True)


def test_a_run_takes_the_games_defaults_and_becomes_tiers(tmp_path, command, monkeypatch):
    tiny = *TINY_RUN, "decisions=512", "eval.opponents=[]", "ppo.gae_lambda=0.7"
    cards = f"cards={tmp_path / 'short.yaml'}"
    run("train.py", f"game={GAME}", *tiny, cards, f"run_dir={tmp_path / 'run'}")
    manifest = read_manifest(tmp_path / "run/policy", GAME)
    ppo = manifest.training["options"]["ppo"]
    assert (manifest.play, ppo["discount"], ppo["gae_lambda"]) == ("sample", 1, 0.7)
    assert "9Tales" in (tmp_path / "run/policy/TENSORS.md").read_text()

    with pytest.raises(SystemExit, match=r"finish\.updates: 9Tales has no courses"):
        command(tiers_command, "run_dir=run", "out=tiers", "finish.updates=1")
    (tmp_path / "theirs").mkdir()
    shutil.copy(ROOT / "checkpoints/tiers.json", tmp_path / "theirs")
    with pytest.raises(SystemExit, match="holds the tiers of 'ninelives'"):
        command(tiers_command, "run_dir=run", "out=theirs")

    monkeypatch.setattr("ninelives_agents.tiers.fitting._HALVINGS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.fitting._CLOSE_ROUNDS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.measuring._TIMED_ROUNDS", 1)
    short = "threads=1", "select_games=2", "fit_games=4", "checks.games=4"
    lenient = "least_gap=0", "gap_spread=1", "class_lead=-2", "against_random=0", "dial_elo=9999"
    checks = *(f"checks.{limit}" for limit in lenient), "+checks.against_greedy=0"
    printed = command(tiers_command, "run_dir=run", "out=tiers", *short, *checks)
    made = read_tiers(tmp_path / "tiers")
    assert "attacks repeated" in printed
    assert made.tiers[0].weakness >= made.tiers[1].weakness > made.tiers[2].weakness == 0
    assert made.making["options"]["gap"] == read_tiers(SHIPPED).making["options"]["gap"]
    assert str(tmp_path) not in json.dumps(made.model_dump())


def test_games_are_recorded(command, tmp_path):
    command(record_command, f"game={GAME}", "agent=random", "games=2", "cards=short.yaml", "out=a")
    dataset = Dataset(tmp_path / "a/games.parquet")
    (rows,) = dataset.batches()
    assert dataset.cards == load_cards("short.yaml")
    assert rows["action_mask"][np.arange(len(dataset)), rows["action"]].all()


def test_cards_are_listed_checked_and_exported(command, tmp_path):
    pool = load_cards()
    listed = command(cards_command, "list", f"game={GAME}")
    assert all(re.search(f"{re.escape(n)} .*{re.escape(pool.text(n))}", listed) for n in pool)
    command(cards_command, "export", "all.yaml", "--game", GAME)
    checked = command(cards_command, f"game={GAME}", "check", "all.yaml", "--no-builtin")
    assert f"Pool {pool.hash}: {len(pool)} cards, {len(pool)} new" in checked
    (tmp_path / "few.yaml").write_text("settings: {max_copies: 2}")
    assert "no longer legal" in command(cards_command, "check", "few.yaml", f"game={GAME}")
    for arguments in (["export", "all.csv"], ["balance"], ["schema"]):
        with pytest.raises(SystemExit, match="9Tales has no"):
            command(cards_command, *arguments, f"game={GAME}")
