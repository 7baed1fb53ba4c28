"""The twelve key items."""

import pytest

from support import (
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    light,
    lives,
    minion,
    parts,
    play,
    player,
    stats,
)


def holding(item, theirs=None, **mine):
    return game_with({"items": [item], **mine}, theirs)


def test_an_item_is_free_used_once_and_the_plank_closes_up():
    game = play(game_with({"purr": 0, "items": ["Box", "Candle", "Magnet"]}), "item 1")
    assert (player(game)["items"], player(game)["purr"]) == (["Box", "Magnet"], 0)


@pytest.mark.parametrize(
    ("item", "targets"),
    [
        ("Ball of Yarn", {""}),
        ("Fish Skeleton", {"my0", "my1", "their3"}),
        ("Little Bell", {"my0", "my1", "my3", "my4"}),
        ("Magnet", {"my0", "my1"}),
        ("Feather", {"my0", "my1"}),
        ("Valerian", {"my0", "my1"}),
        ("Collar", {"my0"}),
        ("Wind-up Mouse", {"my2", "my3", "my4"}),
        ("Flashlight", {""}),
        ("Box", {""}),
        ("Candle", {""}),
        ("Little Mirror", set()),
    ],
)
def test_an_item_is_offered_exactly_its_targets(item, targets):
    game = holding(item, {"lanes": {3: "Cat"}}, lanes=["Cat", "Survivor"])
    assert aims(game, "item 0") == targets


@pytest.mark.parametrize(
    ("item", "lanes"),
    [
        *((item, []) for item in ["Fish Skeleton", "Magnet", "Feather", "Valerian", "Collar"]),
        ("Collar", ["Survivor"]),
        ("Magnet", ["Cat"] * 5),
        ("Wind-up Mouse", ["Cat"] * 5),
    ],
)
def test_an_item_with_no_target_cannot_be_used(item, lanes):
    assert_refused(holding(item, lanes=lanes), "item 0 my0", "no legal target")


def test_ball_of_yarn_gives_one_purr_for_this_turn():
    game = play(holding("Ball of Yarn", purr=3), "item 0")
    assert (player(game)["purr"], player(game)["max_purr"]) == (4, 3)


def test_fish_skeleton_deals_two_to_a_minion():
    game = play(holding("Fish Skeleton", {"lanes": {2: "Ox"}}), "item 0 their2")
    assert stats(game, 1) == {2: (5, 7)}


def test_little_bell_moves_the_light_which_goes_on_from_there():
    game = play(holding("Little Bell"), "item 0 my0")
    assert light(game) == 0
    assert light(play(game, "bell")) == 1


def test_magnet_leaves_the_plank_and_then_asks_for_an_empty_lane():
    game = play(holding("Magnet", lanes=["Cat", "Ox", "Ox"]), "item 0 my0")
    assert (player(game)["items"], game.legal_moves()) == ([], ["choose my3", "choose my4"])


@pytest.mark.parametrize("asleep", [False, True])
def test_magnet_moves_a_minion_as_it_is_and_fires_nothing(asleep):
    moved = minion("Drawer", attack=4, health=2, asleep=asleep, keywords=["claws"])
    game = holding("Magnet", {"traps": ["Snare"]}, lanes={0: moved})
    before = lane(game, 0)
    play(game, "item 0 my0", "choose my4")
    assert (lane(game, 0), lane(game, 4), hand(game)) == (None, before, [])


def test_a_moved_minion_takes_the_spare_parts_of_its_new_lane():
    game = play(holding("Magnet", lanes=["Cat"], parts={4: [1, 2]}), "item 0 my0", "choose my4")
    assert (stats(game), parts(game)) == ({4: (3, 5)}, {})


def test_feather_lets_a_purrcry_fire_again():
    game = play(holding("Feather", hand=["Drawer"]), "play 0 my0", "item 0 my0", "play 1 my0")
    assert hand(game) == ["Filler", "Filler"]


@pytest.mark.parametrize(("held", "after"), [(0, ["Bomb"]), (8, ["Runt"] * 8)])
def test_feather_is_no_death_even_when_the_card_burns(held, after):
    game = play(holding("Feather", lanes=["Bomb"], hand=["Runt"] * held), "item 0 my0")
    assert (hand(game), board(game), lives(game)) == (after, {}, (25, 25))
    assert (player(game)["wake"], player(game)["fallen"]) == (0, [])


def test_valerian_gives_rush_and_two_attack_until_the_bell_and_the_minion_stays_awake():
    game = play(holding("Valerian", lanes=[minion("Cat", asleep=True)]), "item 0 my0")
    assert (stats(game), lane(game, 0)["keywords"]) == ({0: (4, 3)}, ["rush"])
    game.play("bell")
    assert (lives(game), stats(game)) == ((25, 21), {0: (2, 3)})
    assert (lane(game, 0)["keywords"], lane(game, 0)["asleep"]) == ([], False)


@pytest.mark.parametrize(
    ("card", "moves"),
    [
        ("Rusher", ["item 0 my0"]),
        ("Cat", ["play 0 my0", "item 0 my0"]),
        ("Cat", ["item 0 my0", "play 0 my0"]),
    ],
)
def test_rush_from_elsewhere_outlasts_valerian(card, moves):
    game = play(holding("Valerian", lanes=[card], hand=["Hurry"]), *moves, "bell")
    assert lane(game, 0)["keywords"] == ["rush"]


def test_collar_gives_nine_lives_for_good():
    game = play(holding("Collar", {"lanes": ["Ox"]}, lanes=["Cat"]), "item 0 my0", "bell", "bell")
    assert stats(game) == {0: (2, 1)}


def test_collar_renews_a_spent_nine_lives():
    game = play(holding("Collar", lanes=["Survivor"], hand=["Zap"]), "play 0 my0", "item 0 my0")
    assert lane(game, 0)["keywords"] == ["nine_lives"]


def test_wind_up_mouse_strikes_at_once_from_the_chosen_lane():
    game = play(holding("Wind-up Mouse"), "item 0 my4", "bell")
    assert (board(game), stats(game), lives(game)) == ({4: "Wind-up Mouse"}, {4: (1, 1)}, (25, 24))


@pytest.mark.parametrize("count", [1, 2])
def test_flashlights_hold_the_light_for_one_bell_however_many_are_used(count):
    game = play(game_with({"items": ["Flashlight"] * count}), *["item 0"] * count)
    assert [light(play(game, "bell")) for _ in range(3)] == [2, 3, 4]


@pytest.mark.parametrize(("deck", "offer"), [(["Ox"], ["Ox"]), ([], [])])
def test_box_digs_in_the_enemys_deck_even_an_empty_one(deck, offer):
    game = play(holding("Box", {"deck": deck}), "item 0")
    assert (player(game)["dig"], player(game, 1)["deck"]) == (offer, deck)


@pytest.mark.parametrize(("hero", "after"), [("basement", {0: "Ghost"}), ("yard", {})])
def test_candle_adds_a_wake_with_no_fallen_card_and_can_raise_a_ghost(hero, after):
    game = play(game_with({"class": hero, "items": ["Candle"], "wake": 2}), "item 0")
    assert (player(game)["wake"], player(game)["fallen"], board(game)) == (3, [], after)


class TestLittleMirror:
    def test_it_returns_the_last_spell_even_from_an_earlier_turn(self):
        game = holding("Little Mirror", {"hand": ["Quake"]}, hand=["Zap", "Hail", "Snare"])
        play(game, "play 0 them", "play 0", "play 0", "bell", "play 0", "bell", "item 0")
        assert hand(game) == ["Filler", "Hail"]

    def test_the_spell_comes_back_as_printed(self):
        game = holding("Little Mirror", hand=[{"card": "Charge Zap", "charge": 3}])
        entry = player(play(game, "play 0", "item 0"))["hand"][-1]
        assert (entry["card"], entry["charge"], entry["twin"]) == ("Charge Zap", 0, False)

    @pytest.mark.parametrize("twin", [False, True])
    def test_the_spell_is_a_twin_if_it_was_one(self, twin):
        game = holding("Little Mirror", hand=[{"card": "Echo Zap", "twin": twin}])
        assert player(play(game, "play 0 them", "item 0"))["hand"][-1]["twin"] == twin

    @pytest.mark.parametrize(("spell", "traps"), [("Yarn Ball", []), ("Quake", ["Counter"])])
    def test_the_yarn_ball_and_a_cancelled_spell_count(self, spell, traps):
        game = play(holding("Little Mirror", {"traps": traps}, hand=[spell]), "play 0", "item 0")
        assert hand(game) == [spell]

    def test_it_does_not_clear_the_memory(self):
        game = game_with({"items": ["Little Mirror"] * 2, "hand": ["Quake"]})
        assert hand(play(game, "play 0", "item 0", "item 0")) == ["Quake", "Quake"]

    def test_traps_items_and_powers_are_not_spells(self):
        game = game_with({"items": ["Little Mirror", "Candle"], "hand": ["Snare"]})
        assert_refused(play(game, "play 0", "item 1", "power my0"), "item 0", "no spell")

    def test_into_a_full_hand_the_spell_burns(self):
        game = play(holding("Little Mirror", hand=["Runt"] * 8, last_spell="Zap"), "item 0")
        assert (hand(game), player(game)["shown"]) == (["Runt"] * 8, ["Zap"])
