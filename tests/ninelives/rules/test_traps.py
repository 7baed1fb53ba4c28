"""Setting traps, and the four events that spring them."""

import pytest

from support import board, game_with, hand, lives, minion, play, player, stats

ONE_OF_EACH_EVENT = ["Snare", "Counter", "Bell Hail", "Thorns"]


def traps(game, seat=1):
    return player(game, seat)["traps"]


def test_a_trap_is_paid_for_and_two_copies_may_be_set():
    game = play(game_with({"hand": ["Snare", "Thorns", "Snare"]}), *["play 0"] * 3)
    assert (traps(game, 0), player(game)["purr"]) == (["Snare", "Thorns", "Snare"], 5)


def test_a_trap_is_face_down_until_it_fires():
    game = play(game_with({"hand": ["Bell Hail"]}), "play 0", "bell")
    seen = game.view(1)["players"][0]
    assert (seen["traps"], seen["shown"]) == ([None], [])
    seen = play(game, "bell").view(1)["players"][0]
    assert (seen["traps"], seen["shown"]) == ([], ["Bell Hail"])


@pytest.mark.parametrize("trap", ONE_OF_EACH_EVENT)
@pytest.mark.parametrize(
    ("move", "springs"),
    [
        ("play 0 my0", "Snare"),
        ("play 1", "Counter"),
        ("play 2", None),
        ("bell", "Bell Hail"),
        ("power them", "Thorns"),
        ("item 0", None),
    ],
)
def test_a_trap_fires_on_its_own_event_and_no_other(trap, move, springs):
    mine = {"class": "moon", "hand": ["Cat", "Yarn Ball", "Snare"], "items": ["Ball of Yarn"]}
    game = play(game_with(mine, {"traps": [trap]}), move)
    assert traps(game) == ([] if trap == springs else [trap])


@pytest.mark.parametrize("trap", ONE_OF_EACH_EVENT)
def test_a_trap_never_fires_on_its_own_players_turn(trap):
    game = game_with({"hand": ["Cat", "Zap", "Study"], "deck": [], "traps": [trap]})
    play(game, "play 0 my0", "play 0 me", "play 0", "bell")
    assert (lives(game), traps(game, 0)) == ((20, 25), [trap])


def test_the_fatigue_of_the_turns_draw_fires_no_trap():
    game = play(game_with(theirs={"deck": [], "traps": ["Bandage"]}), "bell")
    assert (lives(game), traps(game)) == ((25, 24), ["Bandage"])


def test_only_the_oldest_matching_trap_fires():
    game = play(game_with(theirs={"traps": ["Snare", "Bell Wall", "Bell Hail"]}), "bell")
    assert (traps(game), board(game, 1)) == (["Snare", "Bell Hail"], {0: "Wall"})


class TestMinionPlayed:
    def test_it_fires_after_the_purrcry_and_its_choice(self):
        theirs = {"traps": ["Snare"], "lanes": {4: "Cat"}}
        game = play(game_with({"hand": ["Spitter"]}, theirs), "play 0 my0")
        assert traps(game) == ["Snare"]
        game.play("choose their4")
        assert (board(game), stats(game, 1), hand(game)) == ({}, {4: (2, 1)}, ["Filler"])

    @pytest.mark.parametrize("move", ["play 0", "power my0", "item 0 my0"])
    def test_a_summon_does_not_spring_it(self, move):
        game = game_with({"hand": ["Litter"], "items": ["Wind-up Mouse"]}, {"traps": ["Snare"]})
        assert traps(play(game, move)) == ["Snare"]

    def test_it_is_spent_on_a_minion_that_is_gone_and_spares_the_successor(self):
        game = play(game_with({"hand": ["Vanisher"]}, {"traps": ["Snare"]}), "play 0 my0")
        assert (traps(game), stats(game)) == ([], {0: (2, 3)})


class TestSpellCast:
    def test_a_cancelled_spell_is_paid_for_and_leaves_no_twin(self):
        game = play(game_with({"hand": ["Echo Zap"]}, {"traps": ["Counter"]}), "play 0 them")
        assert (player(game)["purr"], hand(game), lives(game)) == (7, [], (25, 25))

    def test_steps_after_the_cancel_still_run(self):
        game = play(game_with({"hand": ["Zap"]}, {"traps": ["Counter"]}), "play 0 them")
        assert hand(game, 1) == ["Filler"]

    def test_it_fires_before_the_spell_which_then_resolves(self):
        game = play(game_with({"hand": ["Litter"]}, {"traps": ["Spell Quake"]}), "play 0")
        assert (traps(game), board(game)) == ([], {0: "Kitten", 1: "Kitten"})

    def test_a_cancel_stops_only_one_spell(self):
        game = game_with({"hand": ["Zap", "Zap"]}, {"traps": ["Counter"]})
        assert lives(play(game, "play 0 them", "play 0 them")) == (25, 23)


def test_a_bell_trap_fires_before_the_volley():
    game = play(game_with({"lanes": {0: "Cat"}}, {"traps": ["Bell Wall"]}), "bell")
    assert (lives(game), stats(game, 1)) == ((25, 25), {0: (0, 3)})


class TestOwnerHit:
    def test_it_fires_after_the_damage_and_that_minion_is_the_striker(self):
        game = play(game_with({"lanes": {0: "Wall", 1: "Cat"}}, {"traps": ["Thorns"]}), "bell")
        assert (lives(game), stats(game)) == ((25, 23), {0: (0, 5), 1: (2, 1)})

    def test_that_minion_is_nobody_for_a_purrcrys_damage(self):
        game = play(game_with({"hand": ["Charger"]}, {"traps": ["Thorns"]}), "play 0 my0")
        assert (traps(game), stats(game)) == ([], {0: (1, 1)})

    @pytest.mark.parametrize("move", ["play 0 them", "play 1 their0", "play 1 me"])
    def test_no_damage_or_damage_to_another_is_no_hit(self, move):
        game = game_with({"hand": ["Tickle", "Zap"]}, {"traps": ["Thorns"], "lanes": {0: "Ox"}})
        assert traps(play(game, move)) == ["Thorns"]

    def test_it_does_not_save_an_owner_from_a_lethal_hit(self):
        game = play(game_with({"hand": ["Zap"]}, {"lives": 2, "traps": ["Bandage"]}), "play 0 them")
        assert (game.winner, traps(game)) == (0, ["Bandage"])

    def test_it_is_resolved_before_the_cards_next_step(self):
        game = game_with({"hand": ["Double Zap"]}, {"lives": 3, "traps": ["Bandage"]})
        assert lives(play(game, "play 0 them")) == (25, 3)

    def test_each_empty_draw_on_the_enemys_turn_is_a_hit(self):
        theirs = {"deck": [], "lanes": ["Double Giver"], "traps": ["Hit Wall"] * 3}
        game = play(game_with({"hand": ["Hail"]}, theirs), "play 0")
        assert (lives(game), traps(game)) == ((25, 22), ["Hit Wall"])

    def test_it_waits_for_the_whole_gift_and_the_ghost(self):
        mine = {"class": "basement", "wake": 2, "hand": ["Doom"], "lanes": {4: "Nesting Bomb"}}
        game = play(game_with(mine, {"traps": ["Reprisal"]}), "play 0 my4")
        assert stats(game) == {0: (2, 2), 4: (2, 1)}

    def test_it_waits_until_no_death_is_waiting(self):
        mine = {"hand": ["Quake"], "lanes": {0: "Bomb", 1: "Cat Egg"}}
        game = play(game_with(mine, {"traps": ["Reprisal"]}), "play 0")
        assert stats(game) == {0: (2, 2)}

    def test_each_is_resolved_in_full_before_the_next(self):
        mine = {"lanes": {0: minion("Cat Egg", keywords=["claws"])}}
        game = play(game_with(mine, {"traps": ["Thorns", "Reprisal"]}), "bell")
        assert stats(game) == {0: (2, 2)}

    def test_a_strikes_hit_is_answered_before_the_hit_of_a_gift_that_it_set_off(self):
        theirs = {"lanes": {1: "Giver"}, "deck": [], "traps": ["Thorns", "Bandage"]}
        game = play(game_with({"lanes": {0: "Clawer"}}, theirs), "bell")
        assert (stats(game), traps(game)) == ({0: (2, 2)}, [])
