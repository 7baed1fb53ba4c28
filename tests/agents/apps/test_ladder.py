"""The ladder: its ratings, its file and its command."""

import multiprocessing
import random
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from commands import ROOT
from ninelives_agents.apps.commands.ladder import parse_arguments, run
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.ratings import Entrant, Rating, nearest, pairings, rated
from ninelives_agents.core.games import GAMES

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")
FIXTURE = ROOT / "tests/fixtures/ladder_v1.sqlite"
ODD_NAME = "[red]x'); DROP TABLE games; --"
OWN_BOT = """
open({mark!r}, "w").close()

class Bot:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return "dance"
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ladder.sqlite"


@pytest.fixture
def command(path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def call(*words):
        run(parse_arguments([*words, "--ladder", str(path)]))
        return capsys.readouterr().out

    return call


def by_name(ladder):
    return {entrant.name: entrant for entrant in ladder.standings()}


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("game", GAMES)
def test_rounds_sort_the_bots_of_one_game_and_leave_the_other_alone(game, command, path):
    command("enter", f"game={game}", "random", "greedy", "--person", "Ann")
    shown = command("play", "--game", game, "rounds=2", "--seed", "0")
    greedy, ann, last = Ladder(path, game).standings()
    assert (greedy.name, last.name, ann.rating) == ("greedy", "random", Rating())
    assert (greedy.wins, greedy.draws, greedy.losses) == (last.losses, last.draws, last.wins)
    assert greedy.wins + greedy.draws + greedy.losses == 20
    assert greedy.margin < ann.margin
    assert f"{greedy.rating.mu:.1f}" in shown
    assert [other for other in GAMES if Ladder(path, other).standings()] == [game]
    (latest,) = Ladder(path, game).history("RANDOM", 1)
    assert (latest.opponent, latest.rating) == ("greedy", pytest.approx(last.rating.mu))
    assert command("history", "random", "--last", "3").count("greedy") == 3


def test_pairs_are_neighbours_and_each_meets_both_of_its_own():
    entrants = [Entrant(n, str(n), "bot", Rating(10 * n, 0.1), 0, 0, 0) for n in (3, 0, 4, 1, 2)]
    rounds = [pairings(entrants, shifted, random.Random(0)) for shifted in (False, True)]
    assert [[(a.id, b.id) for a, b in pairs] for pairs in rounds] == [
        [(0, 1), (2, 3)],
        [(1, 2), (3, 4)],
    ]
    assert nearest(Rating(17), entrants).id == 2


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_a_begun_game_is_a_loss_until_it_ends_and_then_counts_once(score, path):
    ladder, plain = (Ladder(path, game) for game in GAMES)
    ticket = ladder.begin(ladder.enter("Ann"), ladder.enter("bot", "random"))
    assert by_name(ladder)["Ann"].losses == 1
    assert by_name(ladder)["Ann"].rating.mu < Rating().mu
    assert ladder.history("Ann", 1)[0].outcome == "unfinished"
    gain = ladder.finish(ticket, score)
    assert ladder.finish(ticket, 1) is None
    plain.record(plain.enter("Ann"), plain.enter("bot", "random"), [score])
    for name, expected in by_name(plain).items():
        found = by_name(ladder)[name]
        assert found.rating == pytest.approx(expected.rating)
        assert (found.wins, found.losses) == (expected.wins, expected.losses)
    assert gain == pytest.approx(by_name(plain)["Ann"].rating.mu - Rating().mu)


def _win_often(path, start):
    start.wait()
    ladder = Ladder(path, GAMES[0])
    pair = ladder.enter("Ann"), ladder.enter("Tom")
    for _ in range(15):
        ladder.record(*pair, [1])


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_processes_that_make_and_write_one_file_at_once_lose_nothing(path):
    context = multiprocessing.get_context("fork")
    start = context.Barrier(3)
    writers = [context.Process(target=_win_often, args=(path, start)) for _ in range(3)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    alone = Ladder(path, GAMES[1])
    alone.record(alone.enter("Ann"), alone.enter("Tom"), [1] * 45)
    ann = by_name(Ladder(path, GAMES[0]))["Ann"]
    assert (ann.wins, ann.rating) == (45, by_name(alone)["Ann"].rating)


def test_the_first_format_opens(path):
    shutil.copy(FIXTURE, path)
    ladder = Ladder(path, "ninelives")
    records = {name: (e.kind, e.wins, e.draws, e.losses) for name, e in by_name(ladder).items()}
    assert records == {
        "greedy": ("bot", 3, 1, 0),
        "Ann": ("person", 0, 0, 1),
        "random": ("bot", 0, 1, 2),
    }
    assert [game.outcome for game in ladder.history(None, 2)] == ["unfinished", "draw"]
    assert list(by_name(Ladder(path, "ninetales"))) == ["Tom"]


def _overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


SPOILERS = {
    "not an SQLite file": lambda path: path.write_text("name,rating\n"),
    "another program's": lambda path: execute(path, "PRAGMA application_id = 7"),
    "format 2, and this release reads 1": lambda path: execute(path, "PRAGMA user_version = 2"),
    "is damaged": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "damaged": lambda path: _overwrite(path, 4096, b"\xff" * 200),
    "tables have been altered": lambda path: execute(
        path, "CREATE TRIGGER t AFTER INSERT ON games BEGIN DELETE FROM games; END"
    ),
    "rows cannot be read": lambda path: execute(
        path, "PRAGMA ignore_check_constraints = ON; UPDATE entrants SET mu = 'high'"
    ),
    "some of its rows": lambda path: execute(path, "DELETE FROM entrants WHERE name = 'greedy'"),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_file_that_is_not_a_sound_ladder_is_refused_and_untouched(cause, command, path):
    shutil.copy(FIXTURE, path)
    SPOILERS[cause](path)
    content = path.read_bytes()
    for words in (["standings"], ["history"], ["enter", "--person", "Eve"], ["play"]):
        with pytest.raises(ValueError, match=f"{path.name}: .*{cause}"):
            command(*words)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_looking_makes_no_file(command, path):
    assert "no entrants yet" in command()
    assert "No games yet" in command("history")
    assert not path.exists()


def test_code_that_the_file_names_runs_only_when_the_command_names_it(command, path, tmp_path):
    mark = tmp_path / "imported"
    for module in ("own_bot", "search"):
        (tmp_path / f"{module}.py").write_text(OWN_BOT.format(mark=str(mark)))
    sys.path.append(str(tmp_path))
    ladder = Ladder(path, GAMES[0])
    sources = "own_bot:Bot", "own_bot:Bot@level=1", "search:Bot", "search:greedy", f"{path}.gone"
    for number, source in enumerate(sources):
        ladder.enter(f"own{number}", source)
    command("enter", "random", "twin=random")
    command()
    command("history")
    assert command("play", "--rounds", "1", "--deals", "1").count("sits out") == len(sources)
    assert not mark.exists()
    command("retire", "twin")
    assert "own0 forfeited" in command("play", "--rounds", "1", "--bot", "own_bot:Bot")
    assert mark.exists()
    assert by_name(ladder)["own0"].losses == 10


def test_a_policys_folder_is_found_from_any_other(command, path, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/fixtures/run_v1/policy", tmp_path / "runs/7/policy")
    monkeypatch.chdir(tmp_path)
    command("enter", "runs/7/policy", "random")
    monkeypatch.chdir(ROOT)
    assert "Round 1" in command("play", "--rounds", "1", "--deals", "1")
    assert set(by_name(Ladder(path, GAMES[0]))) == {"7/policy", "random"}


def test_names_stay_text(command, path):
    assert ODD_NAME in command("enter", "--person", ODD_NAME)
    for name in ("\x1b[2J", " ", "x" * 81, "\ud800"):
        with pytest.raises(ValueError, match="printable"):
            command("enter", "--person", name)
    execute(path, "UPDATE entrants SET name = char(27) || '[2J'")
    assert "?[2J" in command()


def test_a_name_has_one_holder_who_keeps_it_through_retirement(command, path):
    command("enter", "mine=random", "--person", "Ann")
    for words in (["ANN=random"], ["mine=greedy"], ["--person", "Mine"], ["--person", "greedy"]):
        with pytest.raises(ValueError, match=r"is (taken|kept)"):
            command("enter", *words)
    ladder = Ladder(path, GAMES[0])
    ladder.record(*ladder.standings(), [0])
    assert "Ann" not in command("retire", "ann")
    assert ladder.enter("ann").wins == 1
    with pytest.raises(ValueError, match="the nearest is 'Ann'"):
        command("retire", "Anne")


def test_games_with_other_cards_need_another_file(command, path):
    shutil.copy(FIXTURE, path)
    with pytest.raises(ValueError, match="played with the built-in cards"):
        command("play", "--cards", str(ROOT / "tests/fixtures/cards_v1.yaml"))


def test_a_draw_leaves_equals_equal_and_draws_others_together(path):
    ladder = Ladder(path, GAMES[0])
    ladder.record(ladder.enter("Ann"), ladder.enter("bot", "random"), [0.5])
    for entrant in ladder.standings():
        assert entrant.rating.mu == pytest.approx(Rating().mu)
        assert (entrant.wins, entrant.draws, entrant.losses) == (0, 1, 0)
    strong, weak = Rating(mu=30), Rating(mu=20)
    for lower, higher in (rated(weak, strong, 0.5), rated(strong, weak, 0.5)[::-1]):
        assert 20 < lower.mu < higher.mu < 30
