import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import numpy as np
import pytest

import ninelives_env
from ninelives_agents import load_bot
from ninelives_agents.matches.match import play_match
from ninelives_agents.ninelives.planning.policy_rollouts import guessed_worlds
from ninelives_agents.ninelives.planning.wins import NO_WIN, sure_wins
from ninelives_env import Batch, Game
from support import RULE_CARDS, game_with, minion, rule_cards_with

planners = pytest.mark.parametrize(
    "name", ["scripted", "mcts@rollouts=32", "lookahead", "master@rollouts=32"]
)

BODIES = ["Cat", "Wall", "Runt", "Clawer", "Survivor", "Neighbour", "Bomb", "Nurse", "Cat Egg"]
PLAYS = ["Rusher", "Pusher", "Charger", "Zap", "Echo Zap", "Doom", "Fury", "Hail", "Hurry", "Shine"]
ITEMS = ["Magnet", "Valerian", "Ball of Yarn", "Fish Skeleton", "Little Mirror", "Candle"]


def moves_to_win(game, effort=10**7):
    seen = game.observe(0, "compact")
    rows = seen["observation"][None], seen["action_mask"][None] != 0
    actions, lengths = sure_wins(game.cards, *rows, np.zeros(1, np.uint64), effort)
    return None if actions[0] == NO_WIN else lengths[0]


def play_turn(bot, game):
    moves = []
    while not game.over and game.to_move == 0:
        moves.append(bot.move(game.view(0)))
        game.play(moves[-1])
    return moves


def wins_within(game, moves):
    for move in game.legal_moves():
        if move == "bell" or moves:
            after = copy(game)
            after.play(move)
            if after.winner == 0 or (move != "bell" and wins_within(after, moves - 1)):
                return True
    return False


def luckless_position(seed):
    chooser = random.Random(seed)

    def lanes(count):
        return {lane: chooser.choice(BODIES) for lane in chooser.sample(range(5), count)}

    mine = {"class": chooser.choice(["yard", "moon"]), "purr": 2, "lanes": lanes(3)}
    mine |= {"hand": chooser.sample(PLAYS, 2), "items": [chooser.choice(ITEMS)]}
    return game_with(mine, {"lanes": lanes(3), "lives": chooser.randint(4, 9)})


def test_the_search_for_a_win_agrees_with_brute_force_and_scripted_takes_each_one():
    bot, found = load_bot("scripted", cards=RULE_CARDS), Counter()
    for seed in range(60):
        game = luckless_position(seed)
        shortest = next((moves for moves in range(5) if wins_within(game, moves)), None)
        assert moves_to_win(game) == shortest, seed
        found[shortest] += 1
        if shortest is not None:
            play_turn(bot, game)
            assert game.winner == 0, seed
    assert set(found) == {None, 0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    ("mine", "theirs", "moves"),
    [
        ({"hand": ["Study"], "deck": ["Zap", "Wall", "Wall"]}, {}, None),
        ({"hand": ["Study"], "deck": ["Wall", "Zap"]}, {}, 2),
        ({"hand": ["Dig Fallen"], "fallen": ["Wall", "Rusher", "Cat"]}, {}, 3),
        ({"hand": ["Dig Fallen"], "fallen": ["Wall", "Rusher", "Cat", "Ox"]}, {}, None),
        ({"hand": ["Stray Shot"], "lanes": ["Cat"]}, {"lanes": ["Runt"]}, 1),
        ({"hand": ["Stray Shot"], "lanes": ["Cat"]}, {"lanes": ["Runt", "Runt"]}, None),
        ({"hand": ["Stray Shot", "Pusher"], "lanes": ["Cat"]}, {"lanes": ["Runt", "Runt"]}, 2),
        ({"hand": ["Zap"]}, {"traps": ["Snare"]}, None),  # it might be a Counter
        ({"hand": ["Zap", "Zap"]}, {"traps": ["Snare"]}, 2),
    ],
)
def test_a_win_counts_only_if_it_holds_whatever_is_hidden(mine, theirs, moves):
    for seed in range(4):
        game = game_with(mine, theirs | {"lives": 2}).redeal(0, seed)
        assert moves_to_win(game) == moves


@planners
def test_a_planner_blocks_a_threat_that_takes_two_moves(name):
    game = game_with(
        {"class": "robo", "lives": 3, "purr": 1, "hand": ["Wall", "Ox"], "items": ["Magnet"]}
        | {"lanes": {2: "Cat"}},
        {"lanes": {0: "Ox", 4: "Ox"}},
    )
    play_turn(load_bot(name, cards=RULE_CARDS), game)
    assert game.view(0)["threat"] == 0


@planners
def test_a_planner_ends_a_turn_of_endless_free_moves(name):
    cards = rule_cards_with("""
        cards:
          - name: Again
            type: minion
            cost: 0
            attack: 1
            health: 1
            purrcry: [{do: damage, amount: 1, to: chosen_any}, {do: return_to_hand, to: self}]
    """)
    crowd = [minion("Ox", health=9999)] * 5
    game = game_with({"hand": ["Again"] * 8}, {"lanes": crowd, "lives": 9999}, cards=cards)
    bot = load_bot(name, cards=cards)
    assert bot.move(game.view(0)) in game.legal_moves()


@planners
def test_a_planner_keeps_to_the_moves_that_the_view_lists(name):
    view = game_with({"hand": ["Zap", "Cat"]}, {"lives": 2}).view(0)
    bot = load_bot(name, cards=RULE_CARDS)
    assert bot.move(view) == "play 0 them"
    for listed in (["play 1 my0", "play 1 my4"], ["play 7 them", "item 2"]):
        assert bot.move(view | {"legal_moves": listed}) in listed


@planners
def test_a_seed_gives_the_same_moves_in_any_thread(name):
    batch = Batch(24, seed=0)
    for _ in range(20):
        batch.step(batch.random_actions())

    def actions(_):
        return load_bot(name, seed=3).act(batch.observation, batch.action_mask).tolist()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(actions, range(3))) == [actions(0)] * 3


def test_a_guess_fits_the_view_and_favours_what_was_shown_and_is_worth_holding():
    theirs = {"hand": ["Ox", "Ox"], "held": [0, 6], "shown": ["Cat"], "deck": ["Ox"] * 20}
    game = game_with(None, theirs)
    seen = game.observe(0, "compact")["observation"]
    worlds = guessed_worlds(RULE_CARDS, seen, np.arange(400, dtype=np.uint64))
    guesses = [Game._from_words(words, RULE_CARDS) for words in worlds["words"]]
    assert all(guess.view(0) == game.view(0) for guess in guesses[:20])
    enemies = [guess.position()["players"][1] for guess in guesses]
    fresh, stale = (
        sum(RULE_CARDS[enemy["hand"][place]["card"]].type.name == "MINION" for enemy in enemies)
        for place in range(2)
    )
    assert stale < 0.75 * fresh
    in_decks = Counter(card for enemy in enemies for card in enemy["deck"])
    assert in_decks["Cat"] > 1.5 * in_decks["Wall"]


@planners
def test_a_planner_beats_greedy(name):
    match = play_match(load_bot(name), load_bot("greedy"), ninelives_env, pairs=25, seed=0)
    assert match.score >= 0.6
