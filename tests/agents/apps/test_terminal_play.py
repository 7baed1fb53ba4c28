"""9Tales in the terminal, and its narration."""

import random
import re
import sys

import pytest

from ninelives_agents.apps.commands.play import parse_arguments, play
from ninelives_agents.apps.commands.serve import parse_arguments as serve_arguments
from ninelives_agents.apps.ladder.ladder import Ladder
from ninetales_env import STARTER_DECKS, Game, Replay, load_cards
from ninetales_env.narration import Narrator

CASUAL = "--opponent", "random", "--seed", "3", "--deck", STARTER_DECKS[0]


@pytest.fixture
def sit(tmp_path, capsys, monkeypatch):
    """Types the lines, and then does `last`. Gives what was shown, and the replay."""
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(words, lines=(), last=EOFError):
        def type_a_line(prompt):
            if (line := next(waiting, last)) in (EOFError, KeyboardInterrupt):
                raise line
            return line

        waiting = iter(lines)
        monkeypatch.setattr("builtins.input", type_a_line)
        play(parse_arguments(["game=ninetales", "--home", str(tmp_path), *words]))
        shown = capsys.readouterr().out
        return shown, Replay.load(re.findall("saved as (.*)", shown)[0])

    return run


@pytest.fixture
def ladder(tmp_path):
    ladder = Ladder(tmp_path / "ladder.sqlite", "ninetales")
    ladder.enter("[b]bot", "random")
    return ladder


def test_a_whole_game_by_numbers_is_saved_and_its_seed_repeats_it(sit):
    shown, replay = sit(CASUAL, last="1")
    assert replay.game().over
    assert ("You win!" in shown) == (replay.game().winner == 0)
    assert sit(CASUAL, last="1")[1].moves == replay.moves


def test_what_cannot_be_played_gets_its_reason_and_changes_nothing(sit):
    name = next(iter(load_cards()))
    answers = {
        "pass": "this is not the moment for it",
        "mulligan 0 1 2 3": "more cards than may be exchanged",
        "level": "more action points",
        "99": "no number 99",
        "mullgan": "the nearest is 'mulligan'",
        "\x1b[2m": r"\x1b[2m",
        "help": "Smash:",
        f"CARD {name.lower()}": f"{name}: ",
        "deck": "Your deck: ",
        "cemetery": "random's cemetery: empty",
    }
    shown, replay = sit(CASUAL, [*answers, "", ",", "quit", "no", "quit", "y"], last="1")
    assert [answer for answer in answers.values() if answer not in shown] == []
    assert (len(replay.moves) < 2, replay.note, replay.winner) == (True, "conceded", 1)


def test_a_card_is_played_by_name_and_moves_that_have_lost_their_moment_are_dropped(sit):
    card = sit(CASUAL)[1].game().view(0)["players"][0]["hand"][2]
    shown, _ = sit(CASUAL, [" Mulligan ", f"play {card.upper()}; pass"])
    assert f"You play {card}." in shown
    assert "`pass` was not played" in shown


def test_a_finished_ranked_game_counts_by_its_result(sit, ladder):
    shown, replay = sit(["--ranked", "Ann"], last="1")
    outcome = {0: "win", 1: "loss", None: "draw"}[replay.game().winner]
    assert [game.outcome for game in ladder.history("Ann", 5)] == [outcome]
    assert replay.players == ("Ann", "[b]bot")
    assert "against [b]bot" in shown


def test_the_end_of_input_or_an_interrupt_loses_a_ranked_game_and_keeps_its_replay(
    sit, ladder, tmp_path
):
    sit(["--ranked", "Ann"], ["1"])
    with pytest.raises(KeyboardInterrupt):
        sit(["ranked=Ann"], ["1"], KeyboardInterrupt)
    assert [game.outcome for game in ladder.history("Ann", 5)] == ["loss", "loss"]
    assert len(list(tmp_path.glob("replays/ninetales/*.replay"))) == 2


@pytest.mark.parametrize("words", [["--seed", "0"], ["--opponent", "random"], ["--deck", "nope"]])
def test_a_ranked_game_that_cannot_begin_costs_nothing(sit, ladder, words):
    with pytest.raises(ValueError, match=words[0][2:]):
        sit(["--ranked", "Ann", *words])
    assert ladder.history(None, 1) == []


def test_the_game_is_named_either_way_and_a_flag_of_the_other_game_is_refused(capsys):
    for words in (["game=ninetales"], ["--game", "ninetales"], ["--bot", "a=b", "game=NineTales"]):
        assert parse_arguments(words).game == "ninetales"
    options = serve_arguments(["port=1", "--bots", "game=runs/1", "game=ninetales"])
    assert (options.port, options.bots, options.game) == (1, ["game=runs/1"], "ninetales")
    for words in (["game=chess"], ["--seed", "1"], ["game=ninetales", "--port", "1"]):
        with pytest.raises(SystemExit):
            parse_arguments(words)
    assert "9Tales is played in the terminal, with no --port" in capsys.readouterr().err


def _names_in(data):
    if isinstance(data, (dict, list)):
        values = data.values() if isinstance(data, dict) else data
        return {name for value in values for name in _names_in(value)}
    return {data}


@pytest.mark.parametrize("seed", range(6))
def test_the_narration_names_each_spell_and_tells_no_secret(seed):
    game, chooser, seat = Game(seed=seed), random.Random(seed), seed % 2
    narrator, after, held_back = Narrator(game.cards, "Tom"), game.view(seat), 0
    names = sorted((name for name in game.cards if not game.cards[name].token), key=len)
    any_name = re.compile("|".join(map(re.escape, reversed(names))))
    while not game.over:
        movers, before = game.view(game.to_move), after
        move = chooser.choice(movers["legal_moves"])
        assert narrator.meaning(movers, move)
        game.play(move)
        after = game.view(seat)
        news = " ".join(narrator.news(before, move, after))
        assert set(any_name.findall(news)) <= _names_in([before, after])
        verb, *words = move.split()
        if verb == "cast":
            card = movers["players"][movers["seat"]][words[0]][int(words[1])]
            assert re.match(rf"\w+ casts? {card if words[0] == 'hand' else card['card']}\.", news)
        held_back += verb in ("attack", "block")
        if after["phase"] == before["phase"] in ("mulligan", "attackers", "defenders"):
            assert news == ""
        else:
            assert len(re.findall(r"(?:You|Tom) (?:attack|block)", news)) == held_back
            held_back = 0
