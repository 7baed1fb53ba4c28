"""The text view for language models, and the reading of their replies."""

import itertools
import json
import random
import re

import pytest

import tales_support
from both_games import LIVES, TALES, each_game, each_game_with_seeds
from ninelives_env import IllegalMove, parse_reply, text_view
from support import RULE_CARDS, game_with, play

STYLES = (
    "{}",
    "Let me think. I could pass, or ring the bell.\n\n**Move:** `{}`",
    '```json\n{{"reason": "not bell, not pass", "move": "{}"}}\n```',
    "<think>Move: pass\nMove: bell</think>\n- {}.",
)


def prompt(subject, game, seat):
    return subject.package.text_view(game.view(seat), game.events(seat), game.cards)


def section(text, title):
    return text.partition(f"# {title}")[2].partition("\n\n")[0].splitlines()[1:]


def read_and_choose(text):
    """Knows the text alone. It plays its strongest cards at the enemy, and always attacks."""
    attacks = dict(re.findall(r"^(.+?): .*? (\d+)/\d+, ", text, re.MULTILINE))
    moves = dict(line.split(": ", 1) for line in section(text, "Legal moves"))

    def worth(move):
        if move.startswith(("play", "attack")) and "on my" not in moves[move]:
            return max(
                (int(n) + 1 for name, n in attacks.items() if name in moves[move]), default=0
            )
        return 0.5 * (move in ("bell", "pass", "confirm", "mulligan")) + move.endswith("them")

    return max(moves, key=worth)


@pytest.mark.parametrize(("subject", "games"), [(LIVES, 6), (TALES, 3)], ids=["lives", "tales"])
def test_a_scripted_reader_beats_random_play_from_the_text_alone(subject, games):
    styles, chooser, wins = itertools.cycle(STYLES), random.Random(0), 0
    for seed in range(games):
        game, seat = subject.package.Game(seed=seed), seed % 2
        while not game.over:
            move = chooser.choice(game.legal_moves())
            if game.to_move == seat:
                meant = read_and_choose(prompt(subject, game, seat))
                reply = next(styles).format(meant.upper())
                move = subject.package.parse_reply(reply, game.view(seat))
                assert move == meant
            game.play(move)
        wins += game.winner == seat
    assert wins > games / 2


@each_game_with_seeds(lives=2, tales=2, whole_grammar=2)
def test_every_move_is_listed_and_may_be_echoed_with_its_meaning(subject, seed):
    for game, _ in itertools.islice(subject.random_states(seed), 0, None, 5):
        view = game.view(game.to_move)
        lines = section(prompt(subject, game, game.to_move), "Legal moves")
        assert [line.partition(":")[0] for line in lines] == view["legal_moves"]
        for line, move in [*zip(lines, view["legal_moves"], strict=True)][::7]:
            assert subject.package.parse_reply(f"Move: {line}", view, game.cards) == move


def secrets_named(subject, heard_by):
    """The enemy's cards that the text names, though no view of seat 0 has yet shown them."""
    shown, named = "", set()
    for step, (game, _) in enumerate(subject.random_states(0)):
        shown += json.dumps(game.view(0), ensure_ascii=False)
        if step % 4 == 0:
            text = subject.package.text_view(game.view(0), game.events(heard_by), game.cards)
            theirs = json.dumps(game.position()["players"][1], ensure_ascii=False)
            cards = [name for name, card in game.cards.items() if not card.token]
            named |= {n for n in cards if n in theirs and n in text and n not in shown}
            twin = subject.with_secrets_replaced(game, 0, random.Random(step))
            assert (
                subject.package.text_view(twin.view(0), game.events(heard_by), game.cards) == text
            )
    return named


@each_game
def test_the_text_names_no_hidden_card_as_it_would_with_the_enemys_events(subject):
    assert secrets_named(subject, heard_by=0) == set()
    assert secrets_named(subject, heard_by=1)


def test_the_text_has_the_board_the_enemys_turn_and_the_rules_of_each_card_in_sight():
    theirs = {"hand": ["Zap", "Ox"], "lanes": {1: "Clawer"}}
    game = game_with({"hand": ["Rusher"], "lanes": {0: "Wall"}}, theirs, active=1, turn=4)
    play(game, "play 0 their0", "bell")
    text = text_view(game.view(0), game.events(0), RULE_CARDS)
    assert {"their1: Clawer, 2/4, claws", "my0: Wall, 0/1"} <= {*section(text, "Position")}
    assert {
        "The enemy played Zap at my0 (Wall)",
        "Clawer in their1 strikes me for 2",
    } <= {*section(text, "The last turn")}
    assert f"Zap: spell, cost 1. {RULE_CARDS.text('Zap')}" in section(text, "Cards in sight")
    assert any(line.startswith("Claws: ") for line in section(text, "Terms"))
    assert "Ox" not in text


def asked(reply):
    game = game_with({"hand": ["Cat", "Zap", "Quake"]}, {"lanes": {2: "Ox"}})
    return parse_reply(reply, game.view(0), RULE_CARDS)


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("I will play the Cat in lane 3.", "play 0 my3"),
        ("Final answer:\n\nplay card 0 to my lane 1", "play 0 my1"),
        ("Their move: bell. So:\nMove: cast zap on their_2!", "play 1 their2"),
        ("<move>\uff50lay 2</move>", "play 2"),
        ("End turn", "bell"),
        ("play 2\n\nThen the bell would win.", "play 2"),
        ("Move: play 2\nThe reason for this move: it beats play 1 them.", "play 2"),
    ],
)
def test_a_reply_may_be_spelled_in_many_ways(reply, move):
    assert asked(reply) == move


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("", "names no move"),
        ("Move: fly\nor else the bell", "names no move"),
        ("Either play 2 or the bell.", "several moves"),
        ("play 2\nbell", "several moves"),
        ("Move: play 2 their2", "'play 2 their2' is not legal now"),
        ("Move: play 2 my7", "'play 2 my7' is not legal now"),
        ("Move: play 1", "not legal now. Legal moves: play 1 their2, "),
        (None, "^reply: "),
        pytest.param("bell " * 300_000, "^reply: ", id="too long"),
    ],
)
def test_no_move_is_guessed(reply, fault):
    with pytest.raises(IllegalMove, match=fault):
        asked(reply)


def test_a_mulligans_cards_come_in_any_order_and_a_block_does_not():
    opening = TALES.package.Game(seed=0)
    view = opening.view(opening.to_move)
    assert TALES.package.parse_reply("mulligan 2, 0 and 1", view) == "mulligan 0 1 2"
    game = tales_support.game_with(
        {"camp": ["Grunt", "Wall"]}, {"camp": ["Grunt", "Wall"]}, phase="attackers"
    )
    tales_support.play(game, "confirm, attack 0, attack 1, confirm")
    assert TALES.package.parse_reply("block my0 their1", game.view(0), game.cards) == "block 0 1"
    with pytest.raises(IllegalMove):
        TALES.package.parse_reply("block 0 with 1", game.view(0), game.cards)
