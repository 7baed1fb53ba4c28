"""The toss, the deal, the key items and the mulligan."""

from collections import Counter

import pytest

from ninelives_env import Game
from support import RULE_CARDS, hand, light, lives, play, player, rule_cards_with

OPENING = ("dig 0", "dig 0", "mulligan", "mulligan")
either_starter = pytest.mark.parametrize("first", [0, 1])


def new_game(seed=0, first=0, cards=RULE_CARDS):
    return Game(decks=("yard", "moon"), cards=cards, seed=seed, first=first)


def all_cards(game, seat):
    return Counter(hand(game, seat) + player(game, seat)["deck"]) - Counter(["Yarn Ball"])


def test_the_toss_can_go_either_way():
    assert {new_game(seed, first=None).to_move for seed in range(20)} == {0, 1}


def test_a_match_starts_with_full_lives_and_the_light_in_the_middle():
    game = new_game()
    assert (lives(game), light(game)) == ((25, 25), 2)


@either_starter
def test_the_starter_is_dealt_three_cards_and_the_other_four_and_the_yarn_ball(first):
    game = play(new_game(first=first), *OPENING[:3])
    assert len(hand(game, first)) == 3
    game.play("mulligan")
    assert "Yarn Ball" not in hand(game, first)
    assert len(hand(game, 1 - first)) == 5
    assert hand(game, 1 - first).count("Yarn Ball") == 1


@pytest.mark.parametrize(("seat", "own_class"), [(0, "yard"), (1, "moon")])
def test_a_deck_is_thirty_neutral_or_class_cards_with_at_most_two_copies(seat, own_class):
    for seed in range(10):
        cards = all_cards(new_game(seed), seat)
        assert cards.total() == 30
        assert max(cards.values()) <= 2
        assert not any(RULE_CARDS[name].token for name in cards)
        assert {RULE_CARDS[n].card_class.name.lower() for n in cards} <= {"neutral", own_class}


@either_starter
def test_items_are_asked_before_mulligans_and_the_starter_before_the_other(first):
    game = new_game(first=first)
    asked = []
    for move in OPENING:
        verbs = {legal.split()[0] for legal in game.legal_moves()}
        asked.append((game.to_move, verbs, game.position()["turn"]))
        game.play(move)
    other = 1 - first
    assert asked == [
        (first, {"dig"}, 0),
        (other, {"dig"}, 0),
        (first, {"mulligan"}, 0),
        (other, {"mulligan"}, 0),
    ]


@either_starter
def test_the_starter_begins_turn_one_with_one_purr_and_a_draw(first):
    game = play(new_game(first=first), *OPENING)
    assert (game.to_move, game.position()["turn"]) == (first, 1)
    assert (player(game, first)["purr"], len(hand(game, first))) == (1, 4)
    game.play("bell")
    assert (player(game, 1 - first)["purr"], len(hand(game, 1 - first))) == (1, 6)


def test_each_player_is_offered_three_different_items_independently():
    games = [new_game(seed) for seed in range(30)]
    offers = [[set(player(game, seat)["dig"]) for seat in (0, 1)] for game in games]
    assert all(len(mine) == len(theirs) == 3 for mine, theirs in offers)
    assert any(mine & theirs for mine, theirs in offers)
    assert any(mine != theirs for mine, theirs in offers)
    assert len(set().union(*(mine | theirs for mine, theirs in offers))) == 12


@pytest.mark.parametrize("option", range(3))
def test_only_the_chosen_item_is_kept(option):
    game = new_game()
    offer = player(game)["dig"]
    play(game, f"dig {option}", *OPENING[1:])
    assert (player(game)["items"], player(game)["dig"]) == ([offer[option]], [])


def test_any_of_the_dealt_cards_can_be_swapped_but_not_the_yarn_ball():
    game = play(new_game(), "dig 0", "dig 0")
    assert len(game.legal_moves()) == 2**3
    game.play("mulligan")
    assert len(game.legal_moves()) == 2**4
    game.play("mulligan 0 1 2 3")
    assert hand(game, 1).count("Yarn Ball") == 1


def test_a_bare_mulligan_keeps_the_hand():
    game = play(new_game(), "dig 0", "dig 0")
    dealt = hand(game)
    play(game, "mulligan", "mulligan")
    assert hand(game)[:3] == dealt


def test_a_mulligan_replaces_only_the_named_cards_and_loses_none():
    game = play(new_game(), "dig 0", "dig 0")
    dealt, deck, cards = hand(game), player(game)["deck"], all_cards(game, 0)
    play(game, "mulligan 0 2", "mulligan")
    assert hand(game)[:3] == [dealt[1], *deck[:2]]
    assert all_cards(game, 0) == cards


def test_swapped_cards_are_shuffled_in_after_their_replacements_are_drawn():
    singletons = rule_cards_with("settings: {deck_size: 10, max_copies: 1}")
    places = set()
    for seed in range(150):
        game = play(new_game(seed, cards=singletons), *OPENING[:3])
        swapped = hand(game, 1)[:4]
        game.play("mulligan 0 1 2 3")
        assert not set(swapped) & set(hand(game, 1))
        places.add(player(game, 1)["deck"].index(swapped[0]))
    assert places == set(range(6))


@pytest.mark.parametrize(
    ("seat", "one_way", "another_way"),
    [
        (1, ["dig 0"], ["dig 2"]),
        (0, ["dig 0", "dig 0"], ["dig 0", "dig 2"]),
        (1, ["dig 0", "dig 0", "mulligan"], ["dig 1", "dig 0", "mulligan 0 1 2"]),
    ],
)
def test_a_seat_learns_nothing_of_the_enemys_opening_choices(seat, one_way, another_way):
    assert play(new_game(), *one_way).view(seat) == play(new_game(), *another_way).view(seat)


def test_the_enemys_plank_shows_once_both_mulligans_are_made():
    game = new_game()
    for move in OPENING:
        assert [game.view(seat)["players"][1 - seat]["items"] for seat in (0, 1)] == [[], []]
        game.play(move)
    assert [len(game.view(seat)["players"][1 - seat]["items"]) for seat in (0, 1)] == [1, 1]


def test_the_yarn_ball_is_the_only_known_card_of_the_opening_hand():
    seen = play(new_game(), *OPENING).view(0)["players"][1]["hand"]
    assert [entry["card"] for entry in seen if entry] == ["Yarn Ball"]


def test_there_is_no_threat_in_the_opening():
    view = new_game().view(0)
    assert (view["threat"], view["winning_blow"]) == (0, False)
