"""Steps that run at a turn's start, at the bell and on an ally's death."""

import pytest

from support import (
    board,
    game_with,
    hand,
    lives,
    minion,
    minion_card,
    play,
    player,
    stats,
    step,
    with_cards,
)

PING = step("damage", "enemy_owner", amount=1)
CARDS = with_cards(
    Riser=minion_card(turn_start=[step("damage", "enemy_owner", amount="hand")], health=1),
    Ringer=minion_card(bell=[PING], health=1),
    Griever=minion_card(ally_death=[PING], health=1),
    Tallier=minion_card(ally_death=[step("damage", "enemy_owner", amount="friends")]),
    Pumper=minion_card(bell=[step("buff", "self", attack=2)]),
    Walker=minion_card(bell=[step("move", "self", toward="right"), PING]),
    Breeder=minion_card(bell=[step("summon", card="Ringer")]),
    Culler=minion_card(bell=[step("destroy", "adjacent_friends")]),
    Husher=minion_card(bell=[step("silence", "adjacent_friends")]),
    Dicer=minion_card(bell=[step("damage", "random_foe", amount=3)]),
    Digger=minion_card(turn_start=[step("dig", source="dump"), step("gain_purr")]),
    Egg=minion_card(farewell=[step("summon", card="Griever")]),
    Grinder=minion_card(ally_death=[step("summon", card="Runt"), step("destroy", "other_friends")]),
)


def game_of(lanes, theirs=None, mine=None, **position):
    return game_with({"lanes": lanes, **(mine or {})}, theirs, cards=CARDS, **position)


def test_turn_start_runs_on_its_owners_turn_only_and_before_the_draw():
    game = play(game_of(["Riser"], mine={"hand": ["Cat"] * 2}), "bell")
    assert lives(game) == (25, 25)
    assert (lives(play(game, "bell")), len(hand(game))) == ((25, 23), 3)


def test_downpour_comes_before_turn_start():
    game = game_of(["Riser"], mine={"hand": ["Cat"]}, turn=2, active=1, yard_rules=["downpour"])
    assert (lives(play(game, "bell")), board(game)) == ((25, 25), {})


def test_turn_start_adds_to_the_refilled_purr_and_its_dig_opens_that_turn():
    game = play(game_of(["Digger"], active=1), "bell")
    assert (player(game)["purr"], len(player(game)["dig"])) == (9, 3)


def test_a_win_at_turn_start_stops_the_draw():
    game = play(game_of(["Riser"], {"lives": 1}, {"hand": ["Cat"]}, active=1), "bell")
    assert (game.winner, hand(game)) == (0, ["Cat"])


def test_bell_runs_at_its_owners_bell_only_even_asleep():
    game = play(game_of([minion("Ringer", asleep=True)]), "bell")
    assert lives(game) == lives(play(game, "bell")) == (25, 24)


def test_bell_comes_after_the_bell_trap_and_before_the_volley():
    game = play(game_of(["Ringer", "Pumper"], {"traps": ["Bell Hail"]}), "bell")
    assert (lives(game), stats(game)) == ((25, 23), {1: (2, 4)})


def test_a_triggers_hit_springs_a_trap_before_the_next_trigger():
    game = play(game_of(["Ringer", "Pumper"], {"traps": ["Hit Wall"]}), "bell")
    assert (board(game, 1), lives(game)) == ({0: "Wall"}, (25, 22))


def test_the_previews_count_bell_triggers_but_not_random_ones_or_turn_start():
    game = game_of(["Ringer", "Pumper", None, "Dicer"], {"lives": 3, "lanes": {4: "Ringer"}})
    assert (game.view(0)["winning_blow"], game.view(0)["threat"]) == (True, 1)
    assert game.view(1)["threat"] == 3
    assert game_of([], {"lanes": ["Riser"], "hand": ["Cat"]}).view(0)["threat"] == 0


def test_a_minion_that_moves_on_or_arrives_meanwhile_adds_no_trigger():
    game = play(game_of(["Breeder", None, "Walker"], light=4), "bell")
    assert (board(game), lives(game)) == ({0: "Breeder", 1: "Ringer", 3: "Walker"}, (25, 24))


@pytest.mark.parametrize("spoiler", ["Culler", "Husher"])
def test_triggers_run_from_the_left_and_one_that_is_gone_by_then_does_not(spoiler):
    assert lives(play(game_of([spoiler, "Ringer"]), "bell")) == (25, 25)
    assert lives(play(game_of(["Ringer", spoiler]), "bell")) == (25, 24)


@pytest.mark.parametrize(("victim", "left"), [("my1", 24), ("my0", 25), ("their0", 25)])
def test_ally_death_is_for_another_friend_only(victim, left):
    game = game_of(["Griever", "Kitten"], {"lanes": ["Cat"]}, {"hand": ["Doom"]})
    assert lives(play(game, f"play 0 {victim}")) == (25, left)


def test_each_death_triggers_but_not_a_minion_that_died_with_them():
    game = game_of(["Tallier", "Runt", "Griever"], mine={"hand": ["Quake"]})
    assert lives(play(game, "play 0")) == (25, 23)


def test_ally_death_follows_the_gift_and_the_ghost_which_do_not_see_that_death():
    mine = {"class": "basement", "wake": 2, "hand": ["Doom"]}
    game = play(game_of(["Egg", "Tallier"], mine=mine), "play 0 my0")
    assert (board(game), lives(game)) == ({0: "Griever", 1: "Tallier", 2: "Ghost"}, (25, 22))


def test_a_death_during_the_bell_leaves_the_later_bell_triggers_due():
    game = play(game_of(["Runt", "Culler", None, "Griever", "Ringer"]), "bell")
    assert lives(game) == (25, 23)


def test_ally_death_works_on_the_enemys_turn():
    game = play(game_of(["Cat"], {"lanes": ["Runt", "Griever"]}), "bell")
    assert lives(game) == (24, 25)


def test_triggers_that_feed_each_other_for_ever_cut_the_match_off():
    game = play(game_of(["Grinder", "Runt"], mine={"hand": ["Doom"]}), "play 0 my1")
    assert game.truncated
