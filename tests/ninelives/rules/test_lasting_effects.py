"""The later keywords, armour, set stats, durations, granted abilities and modifiers."""

import pytest

from support import (
    aims,
    board,
    costs,
    game_with,
    hand,
    lives,
    minion,
    minion_card,
    play,
    player,
    stats,
)
from written_cards import after, spell, written


def volley(keyword, theirs, attack=2, mine=None, **cards):
    cards = written(Striker=minion_card(attack, keywords=keyword.split()), **cards)
    return play(game_with({"lanes": ["Striker"], **(mine or {})}, theirs, cards=cards), "bell")


def test_double_strike_finishes_one_strike_before_the_next():
    game = volley("double_strike", {"lanes": ["Rat"]})
    assert (board(game, 1), lives(game)) == ({}, (25, 23))
    assert lives(
        volley(
            "double_strike",
            {"traps": ["Trap"]},
            Trap={"type": "trap", "cost": 0, "when": "owner_hit", "fire": "destroy that_minion"},
        )
    ) == (25, 23)


def test_threat_counts_both_strikes_less_armour():
    twice = minion_card(3, keywords=["double_strike"])
    game = after("gain_armour 2", theirs={"lanes": ["Twice"]}, Twice=twice)
    assert (game.view(0)["threat"], len(game.view(0)["threat_strikes"])) == (4, 2)
    assert lives(play(game, "bell", "bell")) == (21, 25)


def test_poison_makes_damage_lethal_and_nine_lives_still_helps():
    assert board(volley("poison", {"lanes": ["Ox"]}), 1) == {}
    assert stats(volley("poison", {"lanes": ["Survivor"]}, attack=1), 1) == {0: (2, 1)}
    assert lives(volley("poison", {})) == (25, 23)


def test_a_shield_stops_one_hit_with_its_poison_and_lifesteal():
    guard = minion_card(keywords=["shield"])
    game = volley("poison lifesteal", {"lanes": ["Guard"]}, mine={"lives": 10}, Guard=guard)
    assert (stats(game, 1), lives(game)) == ({0: (0, 5)}, (10, 25))
    assert (board(play(game, "bell", "bell"), 1), lives(game)) == ({}, (12, 25))


def test_pierce_and_docile():
    assert lives(volley("pierce", {"lanes": ["Rat"]}, attack=5)) == (25, 22)
    assert lives(volley("docile", {})) == (25, 25)


def test_immune_stops_damage_but_not_destruction():
    game = after(
        "give immune to all_minions; damage 9 to all_minions", {"lanes": ["Cat"], "hand": ["Doom"]}
    )
    assert (stats(game), board(play(game, "play 0 my0"))) == ({0: (2, 3)}, {})


def test_stealth_hides_from_the_enemy_until_it_strikes_and_elusive_from_all_spells():
    cards = written(
        Sneak=minion_card(1, keywords=["stealth"]), Fay=minion_card(keywords=["elusive"])
    )
    mine = {"lanes": ["Sneak", "Fay"], "hand": ["Doom"], "items": ["Fish Skeleton"]}
    game = game_with(mine, {"lanes": {3: "Sneak"}}, cards=cards)
    assert (aims(game, "play 0"), aims(game, "item 0")) == ({"my0"}, {"my0", "my1"})
    assert aims(play(game, "bell", "bell"), "play 0") == {"my0", "their3"}


def test_silence_and_remove_take_keywords_away():
    for steps in ("silence all_friends", "remove shield to all_friends"):
        game = after(
            f"{steps}; damage 1 to all_friends",
            {"lanes": ["Guard"]},
            Guard=minion_card(keywords=["shield"]),
        )
        assert stats(game) == {0: (0, 4)}


def test_armour_goes_first_and_is_no_life():
    game = after(
        "gain_armour 3; heal 5 to my_owner; damage 2 to my_owner; "
        "damage armour to enemy_owner; damage 3 to my_owner"
    )
    assert lives(game) == (23, 24)


def test_a_set_stat_takes_the_auras_on_top():
    captain = minion_card(aura="buff +1/+1 other_friends")
    game = after(
        "set_attack 1 to all Ox; set_health 2 to all Ox",
        {"lanes": ["Ox", "Captain"]},
        Captain=captain,
    )
    assert stats(game)[0] == (2, 3)
    assert lives(after("set_health 15 to all owners", {"lives": 3})) == (15, 15)


def test_max_purr_stops_at_the_limit_and_gives_no_purr():
    game = after("gain_max_purr 2; gain_max_purr -1 for enemy_owner", {"purr": 7}, {"purr": 3})
    assert [player(game, seat)[key] for seat in (0, 1) for key in ("purr", "max_purr")] == [
        7,
        8,
        3,
        2,
    ]


@pytest.mark.parametrize(
    ("until", "bells"), [("end_of_turn", 1), ("next_turn", 2), ("end_of_next_turn", 3)]
)
def test_a_buff_lasts_as_long_as_it_says(until, bells):
    game = after(
        f"buff all_enemies attack (-friends) health 2 until {until}",
        {"lanes": {3: "Wall", 4: "Wall"}},
        {"lanes": ["Ox"]},
    )
    for _ in range(bells):
        assert stats(game, 1) == {0: (3, 11)}
        play(game, "bell")
    assert stats(game, 1) == {0: (5, 9)}


def test_an_owner_can_be_immune_for_a_time():
    game = after("give immune to my_owner until next_turn", theirs={"lanes": ["Ox"]})
    assert game.view(0)["threat"] == 0
    assert lives(play(game, "bell", "bell")) == (25, 25)
    assert lives(play(game, "bell", "bell")) == (19, 25)  # in the light by now


def test_a_discount_on_the_next_card_is_used_up_only_by_one_that_it_fits():
    game = after(
        "change_cost -2 to Rodents in my hand until next_use", {"hand": ["Cat", "Mole", "Mole"]}
    )
    assert costs(play(game, "play 0 my0")) == [2, 2]
    assert costs(play(game, "bell", "bell"))[:2] == [2, 2]
    assert (costs(play(game, "play 0 my1"))[0], player(game)["purr"]) == (4, 6)


def test_a_discount_for_this_turn_ends_unused_and_reaches_cards_drawn_later():
    game = after("change_cost -2 to my_hand until next_use_this_turn; draw", {"deck": ["Ox"] * 3})
    assert (costs(game), costs(play(game, "bell"))) == ([3], [5])


def test_a_granted_gift_runs_for_the_minions_side_and_silence_takes_it():
    steps = "grant all_minions (farewell: summon Pup); silence all Cat; destroy all_minions"
    game = after(steps, {"lanes": ["Cat"]}, {"lanes": ["Ox", "Rat"]})
    assert (board(game), board(game, 1)) == ({}, {0: "Pup", 1: "Pup"})


def test_a_grant_moves_and_is_copied_with_its_minion():
    steps = "grant all_friends (when my turn ends: draw); move it toward right; copy it into board"
    assert len(hand(play(after(steps, {"lanes": ["Wall"]}), "bell"))) == 2


def test_an_owner_holds_an_effect_for_later():
    game = after("grant my_owner (when my turn starts: gain_purr -2) until next_use")
    assert [player(play(game, "bell", "bell"))["purr"] for _ in range(2)] == [6, 8]


def test_a_fifth_grant_is_lost():
    game = after("repeat 6 (grant my_owner (when my turn ends: damage 1 to enemy_owner))")
    assert lives(play(game, "bell")) == (25, 21)


def test_an_aura_follows_its_filter_and_condition():
    cards = written(
        Chief=minion_card(
            aura="buff +2/+0 other friendly Rodents; change_cost -1 to Rodents in my hand"
        ),
        Rager=minion_card(1, aura="buff +3/+0 self if self is damaged"),
    )
    game = game_with(
        {"lanes": ["Chief", "Rat", "Rager"], "hand": ["Zap", "Mole", "Ox"]}, cards=cards
    )
    assert (stats(game), costs(game)[1:]) == ({0: (0, 5), 1: (3, 2), 2: (1, 5)}, [3, 5])
    assert stats(play(game, "play 0 my2"))[2] == (4, 3)


def test_an_aura_that_reads_health_sees_what_other_auras_give():
    cards = written(
        Spawn=minion_card(aura="buff self attack (health of self - attack of self)"),
        Nanny=minion_card(aura="buff +0/+2 other_friends"),
    )
    game = game_with({"lanes": ["Spawn"], "hand": ["Nanny"]}, cards=cards)
    assert stats(play(game, "play 0 my1"))[0] == (7, 7)


def with_modifier(aura, cards, moves, mine=None):
    pool = written(
        Totem=minion_card(aura=aura),
        Bolt=spell("damage 2 to enemy_owner"),
        Salve=spell("heal 2 to enemy_owner"),
        Crier=minion_card(purrcry="damage 1 to enemy_owner", farewell="damage 3 to enemy_owner"),
    )
    keys = {"class": "moon", "lanes": ["Totem", minion("Crier")], "hand": cards}
    return play(game_with(keys, {"lives": 20}, cards=pool), *moves)


@pytest.mark.parametrize(
    ("aura", "cards", "moves", "left"),
    [
        ("boost spell_damage 2", ["Bolt"], ["play 0"], 16),
        ("boost spell_damage 2", ["Crier"], ["play 0 my3", "power them"], 18),
        ("boost spell_damage 2 for enemy_owner", ["Bolt"], ["play 0"], 18),
        ("boost power_damage 2", ["Bolt"], ["play 0", "power them"], 15),
        ("boost double_spells; boost spell_damage", ["Bolt"], ["play 0"], 14),
        ("boost double_spells", ["Salve"], ["play 0"], 24),
        ("boost healing_harms", ["Salve"], ["play 0"], 18),
        ("boost extra_purrcry", ["Crier"], ["play 0 my3"], 18),
        ("boost extra_farewell", ["Doom"], ["play 0 my1"], 14),
    ],
)
def test_modifiers(aura, cards, moves, left):
    assert lives(with_modifier(aura, cards, moves))[1] == left


def test_the_powers_cost_and_another_use():
    assert player(with_modifier("boost power_cost -1", [], ["power them"]))["purr"] == 7
    game = after("ready_power", {"power_used": True})
    assert "power my0" in game.legal_moves()


def test_printed_spell_damage():
    game = after(
        "damage 1 to enemy_owner", {"lanes": ["Sage", "Sage"]}, Sage=minion_card(spell_damage=2)
    )
    assert lives(game) == (25, 20)


def test_spell_damage_adds_hits_to_split_damage_and_deaths_come_between():
    theirs, sage = {"lanes": ["Runt", "Runt"]}, minion_card(spell_damage=2)
    game = after("split 3 to enemy characters", {"lanes": ["Sage"]}, theirs, Sage=sage)
    assert 25 - lives(game)[1] + 2 - len(board(game, 1)) == 5
    assert lives(after("split 9 to all_enemies; damage 1 to my_owner", theirs=theirs)) == (24, 25)


def test_a_minion_made_to_strike_deals_its_own_damage():
    adder = minion_card(1, keywords=["poison"])
    steps = "strike to minions beside chosen from chosen enemy minion"
    game = after(steps, theirs={"lanes": ["Ox", "Adder", "Cat", "Ox"]}, aim="their1", Adder=adder)
    assert board(game, 1) == {1: "Adder", 3: "Ox"}


def test_a_wound_leaves_full_health_alone():
    game = after("summon Ox; wound 1 to it", {"hand": ["Mend"]})
    assert (stats(game), stats(play(game, "play 0 my0"))) == ({0: (5, 1)}, {0: (5, 5)})
