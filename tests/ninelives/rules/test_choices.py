"""Choose-one, and a second choice."""

from support import (
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lives,
    minion_card,
    play,
    player,
    stats,
)
from written_cards import holding, spell, written

WRATH = "choose_one (damage 3 to chosen_enemy) or (heal 1 to chosen_friend; draw) or (summon Pup)"
DUEL = "damage (attack of chosen_friend) to second chosen minion"


def test_an_option_is_taken_with_dig_and_then_aimed():
    game = play(holding(WRATH, {"lanes": ["Cat"]}, {"lanes": ["Ox"]}), "play 0")
    assert game.legal_moves() == ["dig 0", "dig 1", "dig 2"]
    assert_refused(game, "bell", "an option must be taken first")
    assert play(game, "dig 0").legal_moves() == ["choose their0"]
    assert (stats(play(game, "choose their0"), 1), hand(game), board(game)) == (
        {0: (5, 6)},
        [],
        {0: "Cat"},
    )


def test_a_spell_offers_only_the_options_that_have_a_target():
    game = play(holding(WRATH, {"lanes": ["Cat"]}), "play 0")
    assert game.legal_moves() == ["dig 1", "dig 2"]
    assert board(play(game, "dig 2")) == {0: "Cat", 1: "Pup"}
    assert_refused(
        holding("choose_one (destroy chosen_enemy) or (destroy chosen_friend)"),
        "play 0",
        "no legal target",
    )


def test_a_purrcry_can_take_an_option_with_no_target():
    cards = written(Druid=minion_card(purrcry=WRATH))
    game = play(game_with({"hand": ["Druid"]}, cards=cards), "play 0 my0")
    assert game.legal_moves() == ["dig 0", "dig 1", "dig 2"]
    assert (hand(play(game, "dig 1")), "bell" in game.legal_moves()) == (["Filler"], True)


def test_an_open_dig_waits_while_an_option_is_taken():
    game = play(holding(WRATH, {"dig": ["Ox", "Cat", "Rat"]}), "play 0", "dig 2")
    assert (board(game), player(game)["dig"]) == ({0: "Pup"}, ["Ox", "Cat", "Rat"])


def test_a_trap_answers_a_spell_once_all_is_chosen():
    game = play(holding(WRATH, theirs={"lanes": ["Ox"], "traps": ["Counter"]}), "play 0", "dig 0")
    assert player(game, 1)["traps"] == ["Counter"]
    assert (stats(play(game, "choose their0"), 1), player(game, 1)["traps"]) == ({0: (5, 9)}, [])


def test_charge_and_echo_outlast_the_questions():
    cards = written(
        Bolt=spell("choose_one (damage 1 to enemy_owner) or (draw)", keywords=["echo", "charge"])
    )
    game = play(
        game_with({"hand": [{"card": "Bolt", "charge": 2}]}, cards=cards), "play 0", "dig 0"
    )
    assert (lives(game), hand(game)) == ((25, 22), ["Bolt"])
    assert (lives(play(game, "play 0", "dig 0")), hand(game)) == ((25, 21), [])


def test_a_power_can_have_options():
    cards = written(Knack={"type": "power", "class": "yard", "cost": 2, "cast": WRATH})
    assert board(play(game_with(cards=cards), "power", "dig 2")) == {0: "Pup"}


def test_the_second_choice_is_never_the_first():
    game = play(holding(DUEL, {"lanes": ["Cat", "Wall"]}, {"lanes": ["Ox"]}), "play 0 my0")
    assert aims(game, "choose") == {"my1", "their0"}
    assert stats(play(game, "choose their0"), 1) == {0: (5, 7)}


def test_with_no_second_target_its_steps_are_dropped():
    game = play(holding(f"{DUEL}; draw", {"lanes": ["Cat"]}), "play 0 my0")
    assert (stats(game), hand(game)) == ({0: (2, 3)}, ["Filler"])


def test_a_second_choice_can_depend_on_the_first():
    steps = "pick chosen_minion; destroy second chosen minion with attack < attack of chosen"
    cards = written(Judge=minion_card(purrcry=steps))
    game = game_with({"hand": ["Judge"]}, {"lanes": ["Ox", "Mole", "Rat"]}, cards=cards)
    assert aims(play(game, "play 0 my0", "choose their1"), "choose") == {"their2"}


def test_a_purrcry_looks_for_targets_under_its_own_aura():
    hunter = minion_card(
        aura="buff +2/+0 all_enemies", purrcry="destroy chosen enemy with attack = 3"
    )
    for enemy, asks in (("Mole", False), ("Rat", True)):
        game = game_with({"hand": ["Hunter"]}, {"lanes": [enemy]}, cards=written(Hunter=hunter))
        assert (play(game, "play 0 my0").legal_moves() == ["choose their0"]) == asks
        assert game.legal_moves()
