"""The rules and rulings that a card file can change."""

import pytest

from ninelives_env import Batch, Game
from support import (
    aims,
    board,
    game_with,
    hand,
    lane,
    light,
    lives,
    parts,
    play,
    player,
    rule_cards_with,
    stats,
)


def with_settings(text):
    return rule_cards_with(f"settings: {{{text}}}")


def opened(cards, seed=0):
    game = Game(cards=cards, seed=seed, first=0)
    while game.turn == 0:
        game.play(game.legal_moves()[0])
    return game


def test_lives_are_where_owners_start_and_healing_stops():
    cards = with_settings("lives: 30")
    assert lives(opened(cards)) == (30, 30)
    game = game_with({"lives": 29, "hand": ["Mend"]}, cards=cards)
    assert lives(play(game, "play 0 me"))[0] == 30


def test_a_card_beyond_the_hand_size_burns():
    game = game_with(
        None, {"hand": ["Cat"] * 5, "deck": ["Ox"]}, cards=with_settings("hand_size: 5")
    )
    assert (hand(play(game, "bell"), 1), player(game, 1)["shown"]) == (["Cat"] * 5, ["Ox"])


def test_purr_rises_to_its_limit():
    game = game_with({"max_purr": 8}, cards=with_settings("max_purr: 10"))
    assert [player(play(game, "bell", "bell"))["purr"] for _ in range(3)] == [9, 10, 10]


def test_fewer_lanes():
    cards = with_settings("lanes: 3")
    assert light(opened(cards)) == 1
    game = game_with(
        {"hand": ["Cat", "Litter"], "lanes": [None, "Wall", "Clawer"]}, cards=cards, light=2
    )
    assert aims(game, "play 0") == {"my0"}
    assert set(board(play(game, "play 1"))) == {0, 1, 2}
    assert (lives(play(game, "bell")), light(game)) == ((25, 19), 0)


def test_the_light_must_start_in_a_lane_in_use():
    with pytest.raises(ValueError, match=r"inline.yaml: start_light: with 2 lanes it is at most 1"):
        with_settings("lanes: 2, start_light: 2")


@pytest.mark.parametrize(
    ("settings", "phases"),
    [
        ("item_offer: false", ["mulligan"] * 2),
        ("mulligan: false", ["items"] * 2),
        ("item_offer: false, mulligan: false", []),
    ],
)
def test_the_offer_and_the_mulligan_are_optional(settings, phases):
    cards = with_settings(settings)
    game, seen = Game(cards=cards, seed=0, first=0), []
    while game.turn == 0:
        seen.append(game.position()["phase"])
        game.play(game.legal_moves()[0])
    assert (seen, game.to_move, player(game)["purr"], len(hand(game))) == (phases, 0, 1, 4)
    assert len(player(game)["items"]) == ("items" in phases)
    batch, finished = Batch(16, seed=0, cards=cards), 0
    for _ in range(300):
        batch.step(batch.random_actions())
        finished += batch.done.sum()
    assert finished > 16


def offered(cards):
    return {item for seed in range(30) for item in player(Game(cards=cards, seed=seed))["dig"]}


def test_an_item_is_replaced_by_name_and_the_list_can_be_narrowed():
    cards = rule_cards_with("cards: [{name: Candle, type: item, cast: draw 2}]")
    assert len(offered(cards)) == 12
    assert len(hand(play(game_with({"items": ["Candle"]}, cards=cards), "item 0"))) == 2
    assert offered(with_settings("items: [Box, magnet]")) == {"Box", "Magnet"}


def test_new_items_are_the_only_ones_unless_the_list_says_otherwise():
    item = "cards: [{name: Whisker, type: item, cast: damage 3 to chosen_any}]"
    assert offered(rule_cards_with(item)) == {"Whisker"}
    cards = rule_cards_with(f"settings: {{items: [Whisker, Ball of Yarn]}}\n{item}")
    assert offered(cards) == {"Whisker", "Ball of Yarn"}
    assert lives(play(game_with({"items": ["Whisker"]}, cards=cards), "item 0 them")) == (25, 22)
    with pytest.raises(ValueError, match="items: unknown item 'Magnit'; the nearest is 'Magnet'"):
        with_settings("items: [Magnit]")


@pytest.mark.parametrize(("setting", "outcomes"), [("false", {"Cat"}), ("true", {"Cat", "Ox"})])
def test_a_mulligan_can_draw_the_same_card_again_only_if_it_returns_first(setting, outcomes):
    cards, keys = (
        with_settings(f"mulligan_returns_first: {setting}"),
        {"hand": ["Ox"], "deck": ["Cat"]},
    )
    games = (
        game_with(keys, cards=cards, seed=seed, turn=0, phase="mulligan") for seed in range(12)
    )
    assert {hand(play(game, "mulligan 0"))[0] for game in games} == outcomes


def both_ways(setting, *arguments, **position):
    return [
        game_with(*arguments, cards=with_settings(f"{setting}: {value}"), **position)
        for value in ("false", "true")
    ]


def test_candle_and_the_fallen():
    games = [
        play(game, "item 0") for game in both_ways("candle_adds_fallen", {"items": ["Candle"]})
    ]
    assert [(player(game)["wake"], player(game)["fallen"]) for game in games] == [
        (1, []),
        (1, ["Ghost"]),
    ]


def test_tokens_under_dumpster():
    games = both_ways(
        "dumpster_takes_tokens",
        {"lanes": ["Kitten"], "hand": ["Doom"], "deck": []},
        yard_rules=["dumpster"],
    )
    assert [player(play(game, "play 0 my0"))["deck"] for game in games] == [[], ["Kitten"]]


def test_whether_gathering_counts_the_card_itself():
    games = both_ways(
        "gathering_counts_itself", {"lanes": ["Cat", "Cat"], "hand": ["Runt", "Runt"]}
    )
    for game in games:
        play(game, "play 0 my2", "play 0 my3")
    assert [[lane(game, n)["gathered"] for n in (2, 3)] for game in games] == [
        [False, True],
        [True, True],
    ]


def test_spare_parts_and_moved_minions():
    games = both_ways(
        "moved_minions_take_parts", {"lanes": ["Cat"], "items": ["Magnet"], "parts": {1: [1, 1]}}
    )
    for game in games:
        play(game, "item 0 my0", "choose my1")
    assert [(stats(game), parts(game)) for game in games] == [
        ({1: (2, 3)}, {1: (1, 1)}),
        ({1: (3, 4)}, {}),
    ]


def test_walls_in_the_light():
    games = both_ways("light_helps_walls", {"lanes": ["Wall"]}, light=0)
    assert [lives(play(game, "bell")) for game in games] == [(25, 25), (25, 24)]


@pytest.mark.parametrize(
    ("counts", "seconds"),
    [("own_turns", [30, 30, 30, 30, 45, 45]), ("all_turns", [30, 30, 45, 60, 75, 75])],
)
def test_which_turns_the_timer_counts(counts, seconds):
    cards = with_settings(f"timer_counts: {counts}")
    assert [
        game_with(cards=cards, turn=turn).view(0)["turn_seconds"] for turn in range(1, 7)
    ] == seconds
