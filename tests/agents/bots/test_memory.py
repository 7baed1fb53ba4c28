"""A class with `new_game()` holds one seat of one game at a time, wherever it is played."""

import json
import sys
import threading
from collections import defaultdict
from contextlib import closing

import numpy as np
import pyarrow.parquet as pq
import pytest

import ninelives_env
from evaluating import evaluated
from ninelives_agents import load_bot
from ninelives_agents.apps.commands.play import parse_arguments
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.rounds import play_rounds
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.apps.play.terminal import play_in_terminal
from ninelives_agents.apps.serving.worker import Searches, sample_views
from ninelives_agents.core.games import GAMES, game_package
from ninelives_agents.datasets.options import RecordOptions
from ninelives_agents.datasets.recording import record
from ninelives_agents.matches.chunks import Chunk, Condition, play_chunk
from ninelives_agents.matches.match import LocalPlayer, play_match
from ninelives_agents.matches.players import Player, Rules
from ninelives_agents.matches.secrecy import secret_repeats
from ninelives_agents.ninelives.balance.play import Job, play
from ninelives_agents.ninelives.tactics.suite import load_tactics, run_tactics
from ninelives_agents.tiers.arena import Arena
from ninelives_env.vector import NineLivesVectorEnv
from playing import CAMPAIGN

BOT = "diarists:Diarist"
SOURCE = """
import json, os, uuid

class Forgetful:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return view["legal_moves"][0]

class Diarist(Forgetful):
    def note(self, entry):
        if getattr(self, "address", None) != id(self):  # new, or a copy
            self.address, self.name = id(self), uuid.uuid4().hex
        with open(os.path.join(os.path.dirname(__file__), "diary"), "a") as diary:
            print(json.dumps([self.name, entry]), file=diary)

    def new_game(self):
        self.note(None)

    def move(self, view):
        self.note([view["seat"], view["turn"]])
        return super().move(view)

class FailsOnce(Forgetful):
    begun = []

    def new_game(self):
        self.begun.append(self)
        if len(self.begun) == 2:
            raise KeyError("no second game")
"""


@pytest.fixture
def diaries(tmp_path, monkeypatch):
    """Gives the seats and turns that each instance was asked about, game by game."""
    (tmp_path / "diarists.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)

    def read():
        by_instance = defaultdict(list)
        for name, entry in map(json.loads, (tmp_path / "diary").read_text().splitlines()):
            if entry is None:
                by_instance[name].append([])
            else:
                by_instance[name][-1].append(entry)  # fails if a move came before `new_game`
        return list(by_instance.values())

    yield read
    sys.modules.pop("diarists", None)


def games_in(instances, one_seat=True):
    for games in instances:
        assert not one_seat or len({seat for game in games for seat, _ in game}) <= 1
        for game in games:
            assert len({seat for seat, _ in game}) <= 1
            assert game == sorted(game)
    return sum(map(len, instances))


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_played_game_by_game_with_the_same_result(game, diaries, tmp_path):
    def scores(name):
        words = f"game={game}", f"agent={name}", "opponent=diarists:Forgetful", "games=8"
        results = evaluated(tmp_path / "out", *words, "replays=2")
        assert not results["forfeits"]
        return results["matches"][0]["by"]

    assert scores(BOT) == scores("diarists:Forgetful")
    assert games_in(diaries()) == 8


def test_a_fault_in_new_game_loses_that_game_only(diaries):
    rules = Rules("ninelives", ninelives_env.load_cards(), 10, 60)
    chunk = Chunk(("diarists:FailsOnce", "random"), Condition("", None, ()), 0, 2)
    with closing(Player(rules)) as one, closing(Player(rules)) as other:
        (forfeit,) = play_chunk(chunk, [one, other], rules).forfeits
    assert (forfeit.pair, forfeit.side, forfeit.kind) == (0, 0, "raised")
    assert "no second game" in forfeit.cause


def test_in_a_campaign(diaries, tmp_path):
    campaign = f"suite={CAMPAIGN}"
    results = evaluated(tmp_path / "out", f"agent={BOT}", campaign, "games=2")
    assert games_in(diaries(), one_seat=False) == 2 * len(results["encounters"])


def test_on_the_ladder(diaries, tmp_path):
    ladder = Ladder(tmp_path / "ladder.sqlite", "ninelives")
    bots = [ladder.enter("mine", BOT), ladder.enter("random", "random")]
    meetings = list(play_rounds(ladder, bots, ninelives_env.load_cards(), 2, 2, 0))
    assert not any(meeting.forfeits for meeting in meetings)
    assert games_in(diaries()) == 8


def test_in_tactics_guarded_or_not(diaries, tmp_path):
    positions = len(load_tactics()[1])
    run_tactics(lambda cards: load_bot(BOT, cards=cards))
    assert games_in(diaries(), one_seat=False) == positions
    assert not evaluated(tmp_path / "out", f"agent={BOT}", "tactics=only")["forfeits"]
    assert games_in(diaries(), one_seat=False) == 2 * positions


@pytest.mark.parametrize("game", GAMES)
def test_in_a_match_in_this_process(game, diaries):
    package = game_package(game)
    bot, named = load_bot(BOT, game=game), LocalPlayer.named(BOT, 0, package.load_cards())
    play_match(bot, bot, package, 2, seed=0)
    play_match(load_bot("random", game=game), named, package, 2, seed=0)
    assert games_in(diaries()) == 8 + 4


def test_in_the_check_of_secret_choices(diaries):
    counts = secret_repeats(load_bot(BOT, game="ninetales"), "ninetales", None, 2, 0)
    assert counts["attack_repeats"] == counts["attack_choices"] > 0
    assert games_in(diaries()) == 4 + 2 * (counts["attack_choices"] + counts["block_choices"])


def test_in_a_balance_report_with_the_same_notes(diaries):
    mine, plain = (
        play(Job(name, ninelives_env.load_cards(), 3, (0,), (["random"], ["random"])))
        for name in (BOT, "diarists:Forgetful")
    )
    np.testing.assert_equal(vars(mine), vars(plain))
    assert games_in(diaries()) == 6


@pytest.mark.parametrize("game", GAMES)
def test_in_a_dataset_with_the_same_rows(game, diaries, tmp_path):
    def rows(name):
        given = {"agent": name, "games": 3, "out": str(tmp_path / name[9:]), "game": {"name": game}}
        unset = dict.fromkeys(["opponent", "cards", "decks", "yard_rules"])
        options = RecordOptions(**given, **unset, seed=0, builtin_cards=True, skip_forced=False)
        return pq.read_table(record(options))

    assert rows(BOT).equals(rows("diarists:Forgetful"))
    assert games_in(diaries()) == 6


@pytest.mark.parametrize("game", GAMES)
def test_in_the_one_seat_env(game, diaries):
    env = game_package(game).single_agent_env(opponent=BOT)
    for seed in (0, None, None):
        env.reset(seed=seed)
        while not any(env.step(env.action_masks().argmax())[2:4]):
            pass
    assert games_in(diaries()) == 3


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("by_name", [True, False])
def test_in_the_vector_env(by_name, mode, diaries):
    env = NineLivesVectorEnv(3, BOT if by_name else load_bot(BOT), autoreset_mode=mode)
    env.reset(seed=0)
    ended = 0
    while ended < 6:
        _, _, over, cut_off, _ = env.step(env.action_masks().argmax(axis=1))
        ended += (over | cut_off).sum()
    assert len(diaries()) == 3
    assert ended <= games_in(diaries()) <= ended + 3


def test_an_instance_that_cannot_be_copied_is_refused(diaries):
    bot = load_bot(BOT)
    bot.lock = threading.Lock()
    with pytest.raises(ValueError, match=r"Diarist has `new_game`.*cannot be copied"):
        play_match(bot, load_bot("random"), ninelives_env, 1, seed=0)


def test_on_the_page(diaries):
    for key in "ab":
        match = Match(key, ninelives_env.Game(seed=0, first=1), Terms(opponent="x", bot=BOT), BOT)
        while match.game.turn < 2:
            if match.game.to_move:
                match.play_bot()
            else:
                match.play(match.game.legal_moves()[0])
    assert games_in(diaries()) == 2


def test_in_the_terminal(diaries, tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "1")
    words = "game=ninetales", "--home", str(tmp_path), "--opponent", BOT, "--seed", "3"
    play_in_terminal(parse_arguments(words))
    assert games_in(diaries()) == 1


def test_in_the_matches_that_make_tiers(diaries):
    def make(seed):
        return load_bot(BOT, seed)

    Arena("ninelives", ninelives_env.load_cards(), 0, 1).meet("test", make, make, 4)
    assert games_in(diaries()) == 8


def test_each_request_to_the_service_is_a_game_of_its_own(diaries):
    pool = ninelives_env.load_cards()
    workers = Searches({"mine": BOT}, pool, 1, 0)
    try:
        workers.wait_until_ready()
    finally:
        workers.stop()
    (games,) = diaries()
    assert [len(game) for game in games] == [1] * len(sample_views(pool))
