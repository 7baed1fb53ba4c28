"""Lantern, Downpour, Dumpster and Draught."""

import pytest

from ninelives_env import Game
from support import (
    RULE_CARDS,
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    light,
    lives,
    minion,
    play,
    player,
    stats,
)


def test_a_match_has_the_yard_rules_asked_for_and_none_by_default():
    assert Game(cards=RULE_CARDS, seed=0).position()["yard_rules"] == []
    game = Game(yard_rules=["lantern", "draught"], cards=RULE_CARDS, seed=0)
    assert sorted(game.position()["yard_rules"]) == ["draught", "lantern"]


class TestLantern:
    def test_the_light_stays_after_both_bells_and_gives_the_usual_bonus(self):
        game = play(game_with({"lanes": {2: "Cat"}}, yard_rules=["lantern"]), "bell", "bell")
        assert (light(game), lives(game)) == (2, (25, 22))

    def test_a_card_may_aim_at_any_lane_but_moves_nothing(self):
        game = game_with({"hand": ["Shine"]}, yard_rules=["lantern"])
        assert len(aims(game, "play 0")) == 5
        assert light(play(game, "play 0 my0")) == 2

    def test_little_bell_is_barred_and_flashlight_is_not(self):
        game = game_with({"items": ["Little Bell", "Flashlight"]}, yard_rules=["lantern"])
        assert_refused(game, "item 0 my0", "no legal target")
        assert player(play(game, "item 1"))["items"] == ["Little Bell"]


class TestDownpour:
    @pytest.mark.parametrize("turn", range(2, 10))
    def test_every_third_turn_each_minion_and_no_owner_takes_one(self, turn):
        walls = {"lanes": {0: "Wall"}}
        game = play(game_with(walls, walls, turn=turn - 1, yard_rules=["downpour"]), "bell")
        after = {0: (0, 4 if turn in (3, 6, 9) else 5)}
        assert (stats(game), stats(game, 1), lives(game)) == (after, after, (25, 25))

    def test_it_does_not_fall_without_the_rule(self):
        assert stats(play(game_with({"lanes": {0: "Wall"}}, turn=2), "bell")) == {0: (0, 5)}

    def test_it_falls_after_minions_wake(self):
        game = game_with(theirs={"lanes": {0: "Cat Egg"}}, turn=2, yard_rules=["downpour"])
        assert lane(play(game, "bell"), 0, seat=1)["asleep"]

    def test_it_falls_before_the_draw(self):
        theirs = {"lanes": {0: "Nurse"}, "deck": []}
        game = game_with(theirs=theirs, turn=2, yard_rules=["downpour"])
        assert lives(play(game, "bell")) == (25, 24)

    def test_nine_lives_saves_from_it(self):
        theirs = {"lanes": {0: minion("Survivor", health=1)}}
        game = play(game_with(theirs=theirs, turn=2, yard_rules=["downpour"]), "bell")
        assert (stats(game, 1), lane(game, 0, seat=1)["keywords"]) == ({0: (2, 1)}, [])


class TestDumpster:
    def test_the_dead_go_under_their_owners_deck_with_wake_and_gifts_as_usual(self):
        mine = {"hand": ["Quake"], "lanes": ["Bomb", "Runt"], "deck": ["Ox"]}
        theirs = {"lanes": ["Bomb"], "deck": ["Cat"]}
        game = play(game_with(mine, theirs, yard_rules=["dumpster"]), "play 0")
        seats = [player(game, seat) for seat in (0, 1)]
        assert [keys["deck"] for keys in seats] == [["Ox", "Bomb", "Runt"], ["Cat", "Bomb"]]
        assert [(keys["wake"], keys["fallen"]) for keys in seats] == [(2, []), (1, [])]
        assert lives(game) == (23, 23)

    def test_a_token_goes_nowhere(self):
        mine = {"hand": ["Quake"], "lanes": ["Kitten"], "deck": []}
        game = play(game_with(mine, yard_rules=["dumpster"]), "play 0")
        assert (player(game)["deck"], player(game)["wake"]) == ([], 1)

    def test_the_card_is_in_the_deck_before_its_gift_and_comes_back_as_printed(self):
        mine = {"hand": ["Doom"], "lanes": [minion("Giver", attack=7)], "deck": []}
        game = play(game_with(mine, yard_rules=["dumpster"]), "play 0 my0")
        assert (hand(game), lives(game)) == (["Giver"], (25, 25))
        assert stats(play(game, "play 0 my0")) == {0: (1, 1)}


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize("move", ["play 0 my0", "play 1", "power my0"])
def test_under_draught_every_minion_comes_out_awake_without_gaining_rush(active, move):
    keys = {"hand": ["Cat", "Litter"]}
    game = play(game_with(keys, keys, active=active, yard_rules=["draught"]), move)
    assert (lane(game, 0, active)["asleep"], lane(game, 0, active)["keywords"]) == (False, [])


def test_all_four_rules_hold_together():
    rules = ["lantern", "downpour", "dumpster", "draught"]
    game = game_with({"hand": ["Runt"], "deck": []}, turn=2, yard_rules=rules)
    play(game, "play 0 my2", "bell")
    assert (light(game), lives(game)) == (2, (25, 23))
    assert (board(game), player(game)["deck"]) == ({}, ["Runt"])
