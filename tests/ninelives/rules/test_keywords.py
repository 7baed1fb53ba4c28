"""Each keyword but Dig and Trap."""

import pytest

from support import (
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    lives,
    minion,
    parts,
    play,
    player,
    stats,
)


def runts(count):
    return dict.fromkeys(range(count), "Runt")


class TestRush:
    def test_it_comes_out_awake_and_keeps_the_keyword(self):
        game = play(game_with({"hand": ["Rusher"]}), "play 0 my0", "bell")
        assert (lives(game), lane(game, 0)["keywords"]) == ((25, 23), ["rush"])

    def test_gaining_it_wakes_a_minion(self):
        mine = {"hand": ["Hurry"], "lanes": {0: minion("Cat", asleep=True)}}
        game = play(game_with(mine), "play 0 my0", "bell")
        assert (lives(game), lane(game, 0)["keywords"]) == ((25, 23), ["rush"])


class TestClaws:
    def test_three_lanes_each_take_the_full_attack(self):
        game = play(game_with({"lanes": {3: "Clawer"}}, {"lanes": ["Wall"] * 5}), "bell")
        assert [health for _, health in stats(game, 1).values()] == [5, 5, 3, 3, 3]
        assert lives(game) == (25, 25)

    def test_each_empty_lane_is_a_hit_on_the_owner(self):
        game = play(game_with({"lanes": {1: "Clawer"}}, {"lanes": {1: "Wall"}}), "bell")
        assert (lives(game), stats(game, 1)) == ((25, 21), {1: (0, 3)})

    @pytest.mark.parametrize("edge", [0, 4])
    def test_they_do_not_wrap_at_the_edge(self, edge):
        game = play(game_with({"lanes": {edge: "Clawer"}}, {"lanes": {4 - edge: "Wall"}}), "bell")
        assert (lives(game), stats(game, 1)) == ((25, 21), {4 - edge: (0, 5)})

    @pytest.mark.parametrize(("lit", "damage"), [(1, 9), (2, 6)])
    def test_only_the_strikers_own_lane_counts_for_the_light(self, lit, damage):
        game = play(game_with({"lanes": {1: "Clawer"}}, light=lit), "bell")
        assert lives(game) == (25, 25 - damage)

    def test_all_hits_land_before_any_death(self):
        game = play(game_with({"lanes": {1: "Clawer"}}, {"lanes": {0: "Kitten Egg"}}), "bell")
        assert (lives(game), board(game, 1)) == ((25, 21), {0: "Kitten", 1: "Kitten"})

    def test_deaths_come_before_owner_hit_traps(self):
        theirs = {"lanes": {2: "Cat Egg"}, "traps": ["Hit Wall"]}
        game = play(game_with({"lanes": {1: "Clawer"}}, theirs), "bell")
        assert board(game, 1) == {0: "Cat", 1: "Wall"}

    @pytest.mark.parametrize("blocked", range(4))
    def test_each_hit_on_the_owner_is_one_chance_for_a_trap(self, blocked):
        theirs = {"lanes": ["Wall"] * blocked, "traps": ["Bandage"] * 3}
        game = play(game_with({"lanes": {1: "Clawer"}}, theirs), "bell")
        assert len(player(game, 1)["traps"]) == blocked


class TestNineLives:
    def test_the_first_lethal_damage_leaves_one_health_and_the_second_kills(self):
        game = play(game_with({"hand": ["Zap", "Zap"], "lanes": {0: "Survivor"}}), "play 0 my0")
        assert (stats(game), lane(game, 0)["keywords"]) == ({0: (2, 1)}, [])
        assert player(game)["wake"] == 0
        assert board(play(game, "play 0 my0")) == {}

    def test_it_saves_from_a_strike_of_any_size(self):
        game = play(game_with({"lanes": {0: "Ox"}}, {"lanes": {0: "Survivor"}}), "bell")
        assert stats(game, 1) == {0: (2, 1)}

    def test_lesser_damage_does_not_spend_it(self):
        game = play(game_with({"hand": ["Quake"], "lanes": {0: "Survivor"}}), "play 0")
        assert (stats(game), lane(game, 0)["keywords"]) == ({0: (2, 1)}, ["nine_lives"])

    @pytest.mark.parametrize("move", ["play 0 my0", "play 1 my0", "power my0"])
    def test_it_does_not_stop_destroying_lost_health_or_give_up(self, move):
        mine = {"class": "basement", "hand": ["Doom", "Shrink"], "lanes": {0: "Survivor"}}
        assert player(play(game_with(mine), move))["fallen"] == ["Survivor"]


class TestPurrcry:
    def test_it_fires_once_when_played_from_hand(self):
        game = play(game_with({"hand": ["Drawer"]}), "play 0 my0", "bell")
        assert hand(game) == ["Filler"]

    def test_it_does_not_fire_when_the_minion_is_summoned(self):
        game = play(game_with({"hand": ["Call Drawer"]}), "play 0")
        assert (board(game), hand(game)) == ({0: "Drawer"}, [])

    def test_the_choice_comes_after_paying_and_placing_and_before_any_step(self):
        game = play(game_with({"hand": ["Spitter"]}, {"lanes": {3: "Cat"}}), "play 0 my1")
        assert (player(game)["purr"], board(game), hand(game)) == (7, {1: "Spitter"}, [])
        game.play("choose their3")
        assert (hand(game), stats(game, 1)) == (["Filler"], {3: (2, 1)})

    def test_a_single_target_is_still_asked_and_its_own_minion_is_never_offered(self):
        game = play(game_with({"hand": ["Spitter"], "lanes": {3: "Cat"}}), "play 0 my1")
        assert game.legal_moves() == ["choose my3"]

    def test_with_no_target_only_the_steps_that_need_one_are_skipped(self):
        game = play(game_with({"hand": ["Spitter"]}), "play 0 my1")
        assert (stats(game), hand(game)) == ({1: (1, 1)}, ["Filler"])
        assert "bell" in game.legal_moves()


class TestFarewellGift:
    @pytest.mark.parametrize("move", ["play 0 their0", "play 1 their0", "bell"])
    def test_it_fires_for_its_owner_however_the_minion_dies(self, move):
        game = game_with({"hand": ["Zap", "Doom"], "lanes": {0: "Cat"}}, {"lanes": {0: "Bomb"}})
        assert lives(play(game, move)) == (23, 25)

    def test_it_does_not_fire_when_the_minion_returns_to_hand(self):
        game = game_with({"hand": ["Bounce"]}, {"lanes": {0: "Bomb"}})
        assert lives(play(game, "play 0 their0")) == (25, 25)


class TestGathering:
    @pytest.mark.parametrize(("others", "body"), [(1, (1, 1)), (2, (3, 3)), (4, (3, 3))])
    def test_a_minion_counts_itself_but_not_its_tokens(self, others, body):
        game = play(game_with({"hand": ["Gatherer"], "lanes": runts(others)}), "play 0 my4")
        assert stats(game)[4] == body

    @pytest.mark.parametrize(("held", "drawn"), [(2, 0), (3, 1)])
    def test_a_spell_counts_lanes_as_it_is_cast(self, held, drawn):
        game = play(game_with({"hand": ["Muster"], "lanes": runts(held)}), "play 0")
        assert len(hand(game)) == drawn

    def test_spare_parts_and_enemy_minions_hold_no_lane(self):
        mine = {"hand": ["Muster"], "lanes": runts(2), "parts": {3: [1, 1], 4: [1, 1]}}
        assert hand(play(game_with(mine, {"lanes": runts(5)}), "play 0")) == []

    def test_a_spell_counts_before_a_trap_clears_the_board(self):
        game = game_with({"hand": ["Muster"], "lanes": runts(3)}, {"traps": ["Spell Quake"]})
        assert (board(play(game, "play 0")), hand(game)) == ({0: "Kitten"}, ["Filler"])

    def test_a_gift_remembers_that_its_minion_came_out_with_it(self):
        game = game_with({"hand": ["Gatherer", "Quake", "Doom"], "lanes": runts(2)})
        play(game, "play 0 my4", "play 0", "play 0 my4")
        assert (board(game), hand(game)) == ({}, ["Filler"])

    def test_a_gift_remembers_that_its_minion_came_out_without_it(self):
        game = game_with({"hand": ["Gatherer", "Litter", "Doom"]})
        play(game, "play 0 my4", "play 0", "play 0 my4")
        assert (len(board(game)), hand(game)) == (3, [])

    @pytest.mark.parametrize(("held", "later", "damage"), [(3, "Quake", 4), (2, "Litter", 0)])
    def test_a_trap_counts_lanes_as_it_is_set(self, held, later, damage):
        sleepers = [minion("Runt", asleep=True)] * held
        game = game_with({"hand": ["Gathering Bell", later], "lanes": sleepers})
        play(game, "play 0", "play 0", "bell", "bell")
        assert (lives(game), player(game)["traps"]) == ((25, 25 - damage), [])


class TestSparePart:
    def test_it_goes_only_in_an_empty_lane_of_the_own_side(self):
        game = game_with({"hand": ["Part"], "lanes": runts(3)}, {"lanes": {4: "Cat"}})
        assert aims(game, "play 0") == {"my3", "my4"}

    def test_parts_add_up_and_wait(self):
        game = play(game_with({"hand": ["Part"] * 2}), "play 0 my1", "play 0 my1", "bell", "bell")
        assert parts(game) == {1: (2, 4)}

    @pytest.mark.parametrize("move", ["play 0 my0", "play 1", "power my0"])
    def test_the_next_minion_to_come_out_there_keeps_it(self, move):
        game = game_with({"hand": ["Runt", "Litter"], "parts": {0: [1, 2], 4: [0, 1]}})
        play(game, move, "bell", "bell")
        assert (stats(game)[0], lane(game, 0)["full_health"]) == ((2, 3), 3)
        assert parts(game) == {4: (0, 1)}

    def test_an_enemy_minion_does_not_take_it(self):
        game = play(game_with({"hand": ["Runt"]}, {"parts": {0: [1, 2]}}), "play 0 my0")
        assert (stats(game), parts(game, 1)) == ({0: (1, 1)}, {0: (1, 2)})

    def test_it_applies_before_the_purrcry(self):
        game = play(game_with({"hand": ["Clumsy"], "parts": {0: [0, 1]}}), "play 0 my0")
        assert stats(game) == {0: (1, 1)}

    def test_its_lane_is_still_empty_for_strikes(self):
        game = play(game_with({"lanes": {0: "Cat"}}, {"parts": {0: [1, 2]}}), "bell")
        assert (lives(game), parts(game, 1)) == ((25, 23), {0: (1, 2)})


class TestEcho:
    def test_the_twin_costs_one_more_and_does_not_come_back(self):
        game = play(game_with({"hand": ["Echo Zap"]}), "play 0 them")
        assert (player(game)["purr"], player(game)["hand"][0]["twin"]) == (7, True)
        game.play("play 0 them")
        assert (player(game)["purr"], hand(game), lives(game)) == (5, [], (25, 21))

    def test_the_twin_is_refused_at_the_printed_cost(self):
        game = play(game_with({"hand": ["Echo Zap"], "purr": 2}), "play 0 them")
        assert_refused(game, "play 0 them", "more purr")

    def test_the_twin_arrives_after_the_spell_resolves(self):
        assert hand(play(game_with({"hand": ["Echo Study"]}), "play 0")) == ["Filler", "Echo Study"]

    def test_the_twin_burns_in_a_full_hand(self):
        game = play(game_with({"hand": ["Echo Study", *["Runt"] * 7]}), "play 0")
        assert hand(game) == [*["Runt"] * 7, "Filler"]

    def test_the_twin_starts_with_no_charge_and_ripens_like_any_card(self):
        game = play(game_with({"hand": [{"card": "Charge Echo", "charge": 3}]}), "play 0")
        assert (lives(game), player(game)["hand"][0]["charge"]) == ((25, 21), 0)
        assert player(play(game, "bell"))["hand"][0]["charge"] == 1

    def test_a_spell_without_it_is_gone(self):
        game = play(game_with({"hand": ["Zap"]}), "play 0 them")
        assert (hand(game), player(game)["fallen"], len(player(game)["deck"])) == ([], [], 10)


class TestCharge:
    def test_only_charge_cards_ripen_and_only_at_their_holders_bell(self):
        game = game_with({"hand": ["Charger", "Zap", "Charge Zap"]}, {"hand": ["Charger"]})
        game.play("bell")
        assert [entry["charge"] for entry in player(game)["hand"]] == [1, 0, 1]
        assert player(game, 1)["hand"][0]["charge"] == 0

    def test_a_minion_gains_stats_but_its_purrcry_no_damage(self):
        game = play(game_with({"hand": ["Charger"]}), *["bell"] * 4, "play 0 my0")
        assert (stats(game), lives(game)) == ({0: (3, 3)}, (25, 24))
        assert (lane(game, 0)["keywords"], lane(game, 0)["full_health"]) == (["charge"], 3)

    def test_a_minion_on_the_board_gains_nothing(self):
        assert stats(play(game_with({"lanes": {0: "Charger"}}), "bell")) == {0: (1, 1)}

    def test_a_spell_gains_on_every_damage_step_and_on_no_other(self):
        game = play(game_with({"hand": [{"card": "Charge Zap", "charge": 2}]}), "play 0")
        assert (lives(game), hand(game)) == ((22, 21), ["Filler"])

    def test_a_card_dug_by_the_bell_ripens_at_that_bell(self):
        assert player(play(game_with({"dig": ["Charger"]}), "bell"))["hand"][0]["charge"] == 1

    def test_a_card_drawn_during_the_volley_ripens_at_that_bell(self):
        game = game_with({"lanes": {0: "Giver"}, "deck": ["Charger"]}, {"traps": ["Thorns"]})
        assert player(play(game, "bell"))["hand"][0]["charge"] == 1


class TestNeighbours:
    @pytest.mark.parametrize(
        ("lanes", "damage"),
        [
            pytest.param({0: "Runt", 1: "Neighbour"}, 2, id="left"),
            pytest.param({0: "Neighbour", 1: "Runt"}, 2, id="right"),
            pytest.param({2: "Runt", 4: "Neighbour"}, 2, id="two lanes away, lit"),
            pytest.param({1: "Neighbour", 2: "Runt", 3: "Neighbour"}, 4, id="two add up, lit"),
            pytest.param({0: "Runt", 1: minion("Neighbour", asleep=True)}, 2, id="asleep"),
            pytest.param({0: "Runt", 4: "Neighbour"}, 1, id="no wrap left"),
            pytest.param({0: "Neighbour", 4: "Runt"}, 1, id="no wrap right"),
            pytest.param({0: minion("Neighbour", attack=1)}, 1, id="not itself"),
            pytest.param({0: "Wall", 1: "Neighbour"}, 0, id="not a wall"),
            pytest.param({1: "Neighbour", 2: "Wall"}, 1, id="not a lit wall"),
            pytest.param({0: minion("Wall", attack=1), 1: "Neighbour"}, 2, id="a buffed wall"),
        ],
    )
    def test_adjacent_friends_strike_for_one_more(self, lanes, damage):
        assert lives(play(game_with({"lanes": lanes}), "bell")) == (25, 25 - damage)

    def test_an_enemy_gives_nothing(self):
        game = game_with({"lanes": {0: "Runt"}}, {"lanes": {1: "Neighbour"}})
        assert lives(play(game, "bell")) == (25, 24)

    def test_the_bonus_is_no_part_of_own_attack(self):
        game = play(game_with({"hand": ["Neighbour"], "lanes": {0: "Runt"}}), "play 0 my1")
        assert stats(game)[0] == (1, 1)
