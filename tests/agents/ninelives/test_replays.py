import copy
import gzip
import json
import pickle
import re

import pytest

from both_games import LIVES, TALES, each_game
from evaluating import evaluated
from ninelives_agents.ninelives.replays.viewing import Viewing
from ninelives_env import Game, Replay, load_cards
from ninelives_env.replay import MAX_BYTES
from ninelives_env.watching.scene import Eye
from playing import FIXTURES, OTHER_CARDS, table
from support import minion, play

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)
STORED = FIXTURES / "replay_v1.replay"
STORED_TALES = FIXTURES / "ninetales_replay_v1.replay"


@each_game
@pytest.mark.parametrize("name", ["game.replay", "game.json"])
def test_a_saved_game_replays_exactly(subject, tmp_path, name):
    game = subject.finished(4)
    path = subject.package.Replay.of(game, ("Ann", "Барсик")).save(tmp_path / name)
    replay = subject.package.Replay.load(path)
    assert replay.game().position() == game.position()
    assert replay.game(0).position() == type(game)(seed=4, yard_rules=None).position()
    assert replay.players == ("Ann", "Барсик")
    assert (replay.winner, replay.to_json()["format"]) == (game.winner, 1)
    assert list(replay.views(1))[-1] == game.view(1)
    assert path.stat().st_size < (6000 if name == "game.replay" else 40_000)


@each_game
def test_cards_of_the_whole_vocabulary_travel_with_the_game(subject):
    game = subject.finished(1)
    replay = subject.package.Replay.from_bytes(subject.package.Replay.of(game).to_bytes())
    assert (replay.cards, replay.game().position()) == (game.cards, game.position())


def test_a_stored_9tales_replay_plays_to_its_end():
    replay = TALES.package.Replay.load(STORED_TALES)
    assert replay.game().winner is not None
    assert {move.split()[0] for move in replay.moves} >= {"cast", "target", "block", "level"}


def test_the_other_games_replay_is_refused_by_name():
    with pytest.raises(ValueError, match="of the game 'ninetales', not 'ninelives'"):
        Replay.load(STORED_TALES)
    with pytest.raises(ValueError, match="of the game 'ninelives', not 'ninetales'"):
        TALES.package.Replay.load(STORED)
    with pytest.raises(ValueError, match="of the game 'ninelives', not 'ninetales'"):
        TALES.package.Replay.of(LIVES.finished(0))


def test_a_stored_replay_digs_in_the_dump_of_its_own_cards():
    replay = Replay.load(STORED)
    offers = [game.position()["players"][game.to_move] for game in replay.games()]
    dug = {name for player in offers if player["dig_source"] == "dump" for name in player["dig"]}
    assert dug
    assert not dug & set(load_cards())
    assert replay.game().over


def test_copies_and_pickles_keep_the_history_and_a_redeal_has_none():
    game = play(Game(seed=1), "dig 0", "dig 1")
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.history() == game.history()
        twin.play("mulligan")
    assert game.history()[1] == ["dig 0", "dig 1"]
    redealt = game.redeal(0, seed=2)
    assert redealt.history() == (redealt.position(), [])


def _changed(**changes):
    return json.dumps(json.loads(gzip.decompress(STORED.read_bytes())) | changes).encode()


BAD_FILES = {
    "cut short": lambda: STORED.read_bytes()[:-20],
    "not JSON": lambda: b"[" * 100_000,
    "no `format`": lambda: b"[]",
    "larger than the limit": lambda: gzip.compress(b" " * 2 * MAX_BYTES, 1),
    "format 3, and this release reads 2": lambda: _changed(format=3),
    "holds is not JSON$": lambda: b"\x89PNG\xff",
    "awarded_to: the game was played to its end": lambda: _changed(awarded_to=0),
    "earlier: `until` must rise": lambda: _changed(earlier=[{"until": 0, "players": [*"ab"]}]),
    r"moves\[0\]: 'bell' is illegal": lambda: _changed(moves=["bell"]),
    "recorded end$": lambda: _changed(moves=["dig 0"]),
    "env version -1": lambda: _changed(moves=[], env_version=-1),
    "cards: .*cost": lambda: _changed(cards={"cards": [{"name": "X", "type": "spell"}]}),
    "players": lambda: _changed(players=["alone"]),
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_file_is_named_with_its_fault(tmp_path, reason):
    (tmp_path / "bad").write_bytes(BAD_FILES[reason]())
    with pytest.raises(ValueError, match=f"^{re.escape(str(tmp_path))}/bad: .*{reason}"):
        Replay.load(tmp_path / "bad")


@each_game
def test_the_envs_save_each_finished_game(subject, tmp_path):
    env = subject.package.single_agent_env("random", replay_dir=tmp_path, illegal="forfeit")
    _, info = env.reset(seed=0)
    ended = False
    while not ended:
        _, _, ended, _, info = env.step(info["action_mask"].nonzero()[0][-1])
    (path,) = tmp_path.iterdir()
    assert subject.package.Replay.load(path).game().position() == env.game.position()
    assert subject.package.Replay.load(path).players == ("learner", "random")
    env.reset()
    env.step(subject.illegal_action(env.game))
    (forfeited,) = set(tmp_path.iterdir()) - {path}
    assert "player_0 forfeited" in subject.package.Replay.load(forfeited).note
    assert subject.package.Replay.load(forfeited).winner == 1


def test_evaluate_saves_the_games_that_it_counted(tmp_path):
    results = evaluated(tmp_path, "agent=greedy", "opponent=random", "games=12", "replays=99")
    replays = [Replay.load(path) for path in tmp_path.glob("replays/*")]
    winners = [replay.players[replay.game().winner] for replay in replays]
    assert (len(winners), winners.count("greedy")) == (12, results["matches"][0]["wins"])
    evaluated(tmp_path / "few", "agent=greedy", "opponent=random", "games=12", "replays=9")
    assert len([*tmp_path.glob("few/replays/*")]) == 9


def test_evaluate_awards_a_forfeited_game_to_the_other_bot(tmp_path, monkeypatch):
    monkeypatch.delenv("PUPPET_GATE", raising=False)  # so it raises
    evaluated(tmp_path, "agent=serving_bots:Puppet", "opponent=random", "games=2", "replays=2")
    replays = [Replay.load(path) for path in sorted(tmp_path.glob("replays/*"))]
    assert [(one.winner, one.players[one.winner]) for one in replays] == [
        (1, "random"),
        (0, "random"),
    ]


def test_a_stored_take_over_that_was_conceded_names_its_players_and_its_winner():
    replay = Replay.load(FIXTURES / "replay_v2.replay")
    assert [replay.players_at(moves) for moves in (1, 2)] == [("Ann", "Tom"), ("You", "Random")]
    assert (replay.game().over, replay.winner) == (False, 1)
    assert Replay.from_bytes(replay.to_bytes()) == replay


def test_the_review_marks_a_thrown_win_and_the_eye_decides_what_is_shown():
    game = table(
        {"lives": 1, "purr": 2, "class": "basement", "lanes": ["Brute"], "hand": []},
        {"lives": 3, "hand": ["Jolt"], "lanes": {4: minion("Brute", health=30)}},
    )
    viewing = Viewing(Replay.of(play(game, "power my0", "bell", "bell")))
    review = viewing.review
    assert (len(review["chances"]), review["chances"][-1]) == (4, 0)
    worst = review["mistakes"][0]
    assert (worst["ply"], worst["seat"], worst["better"]) == (0, 0, "ring the bell")
    assert worst["cost"] > 0.5
    assert "Jolt" not in json.dumps(viewing.at(2, Eye(0)))
    for eye, side in [(Eye(1), "me"), (Eye(0, sees_all=True), "them")]:
        point = viewing.at(2, eye)
        assert point["scene"][side]["hand"][0]["name"] == "Jolt"
        assert [move["move"] for move in point["top_moves"] if move["played"]] == ["bell"]
