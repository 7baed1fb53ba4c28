"""Triggers and traps on any event, and the order in which they run."""

import pytest

from support import board, game_with, hand, lives, minion, minion_card, play, player, stats
from written_cards import spell, trap, written

PING = "damage 1 to enemy_owner"


def watching(when, steps=PING, mine=None, theirs=None, attack=0, health=5, **cards):
    """Seat 0 has a minion with this trigger in lane 0, out of the light."""
    watcher = minion_card(attack, health, triggers=f"when {when}: {steps}")
    mine = (mine or {}) | {"lanes": ["Watcher", *(mine or {}).get("lanes", [])]}
    return game_with(mine, theirs, cards=written(Watcher=watcher, **cards), light=4)


@pytest.mark.parametrize(
    ("when", "card", "aim", "count"),
    [
        ("friendly card is played", "Snare", "", 1),
        ("friendly Rodent is played", "Rat", "my3", 1),
        ("friendly Rodent is played", "Cat", "my3", 0),
        ("enemy minion is played", "Rat", "my3", 0),
        ("friendly minion is played", "Litter", "", 0),
        ("friendly Stray is summoned", "Pups", "", 2),
        ("friendly minion is summoned", "Rat", "my3", 1),
        ("friendly spell is cast on self", "Tickle", "my0", 1),
        ("friendly spell is cast on self", "Tickle", "my1", 0),
        ("minion is damaged", "Quake", "", 3),
        ("other friendly minion is damaged by friendly spell", "Quake", "", 1),
        ("minion beside self is healed", "Mend", "my1", 1),
        ("self is healed", "Mend", "my0", 0),
        ("enemy Rodent dies", "Doom", "their1", 1),
        ("friendly minion dies", "Doom", "their1", 0),
        ("friendly spell kills", "Doom", "their1", 1),
        ("friendly minion is drawn", "Two", "", 2),
        ("friendly Ox is discarded", "Toss", "", 1),
        ("my owner gains armour", "Plate", "", 1),
    ],
)
def test_each_event_is_heard_by_those_it_fits(when, card, aim, count):
    cards = {
        "Pups": spell("summon 2 Pup"),
        "Two": spell("draw 2"),
        "Toss": spell("discard my_hand"),
        "Plate": spell("gain_armour 2"),
    }
    mine = {"hand": [card, "Ox"], "lanes": [minion("Ox", health=5)]}
    game = watching(when, mine=mine, theirs={"lanes": [None, "Mole"]}, **cards)
    assert lives(play(game, f"play 0 {aim}")) == (25, 25 - count)


@pytest.mark.parametrize(
    ("when", "after_each_bell"),
    [
        ("my turn ends", [24, 24, 23]),
        ("enemy turn starts", [24, 24, 23]),
        ("any turn ends", [24, 23, 22]),
        ("my turn starts", [25, 24, 24]),
        ("enemy rings", [25, 24, 24]),
    ],
)
def test_the_turns_events(when, after_each_bell):
    game = watching(when)
    assert [lives(play(game, "bell"))[1] for _ in range(3)] == after_each_bell


def test_the_power_a_dig_and_a_trap_are_events():
    assert lives(play(watching("my owner uses power"), "power my3")) == (25, 24)
    game = play(watching("my owner digs", mine={"hand": ["Dig Dump"]}), "play 0")
    assert (lives(game), lives(play(game, "dig 0"))) == ((25, 25), (25, 24))
    game = watching("enemy trap springs", mine={"hand": ["Study"]}, theirs={"traps": ["Counter"]})
    assert lives(play(game, "play 0")) == (25, 24)


def test_a_cast_is_heard_before_the_spell_and_a_play_after_it():
    for when, heard in (("cast", 1), ("played", 0)):
        game = watching(
            f"friendly spell is {when}",
            "damage enemies to enemy_owner",
            {"hand": ["Doom"]},
            {"lanes": ["Cat"]},
        )
        assert lives(play(game, "play 0 their0")) == (25, 25 - heard)


def test_a_minion_does_not_hear_its_own_arrival_unless_it_says_self():
    for subject, heard in (("friendly minion", 0), ("self", 1)):
        cards = written(Herald=minion_card(triggers=f"when {subject} is summoned: {PING}"))
        game = game_with({"hand": ["Herald"]}, cards=cards)
        assert lives(play(game, "play 0 my0")) == (25, 25 - heard)


def test_the_steps_know_the_parties_and_the_amount():
    steps = "damage that_much to source; buff +1/+0 that"
    game = watching("self is damaged", steps, theirs={"lanes": ["Ox"]}, health=9)
    play(game, "bell", "bell")  # the light is on the Ox
    assert (stats(game), stats(game, 1)) == ({0: (1, 3)}, {0: (5, 3)})


def test_a_minion_hears_the_damage_that_kills_it():
    game = watching("self is damaged", mine={"hand": ["Zap"]}, health=1)
    assert (lives(play(game, "play 0 my0")), board(game)) == ((25, 24), {})


def test_minions_that_die_together_do_not_hear_each_other():
    game = watching("minion dies", mine={"hand": ["Quake"], "lanes": ["Runt"]}, health=1)
    assert lives(play(game, "play 0")) == (25, 25)


def test_a_strike_is_heard_before_it_lands_and_a_kill_after():
    game = watching("self strikes minion", "buff +2/+0 self", theirs={"lanes": ["Cat"]}, attack=1)
    assert board(play(game, "bell"), 1) == {}
    game = watching("self kills", "create copy of victim", theirs={"lanes": ["Rat"]}, attack=2)
    assert hand(play(game, "bell")) == ["Rat"]


def test_claws_strike_once_and_each_victim_is_struck():
    for when, heard in (("friendly minion strikes", 1), ("enemy minion is struck", 3)):
        game = watching(when, mine={"lanes": ["Clawer"]}, theirs={"lanes": ["Wall"] * 3})
        assert lives(play(game, "bell")) == (25, 25 - heard)


def test_once_a_turn_is_for_each_minion_and_each_turn():
    mine = {"hand": ["Study"] * 3, "lanes": ["Watcher"]}
    game = watching("friendly spell is played once a turn", mine=mine)
    assert lives(play(game, "play 0", "play 0")) == (25, 23)
    assert lives(play(game, "bell", "bell", "play 0")) == (25, 21)


def test_a_trigger_whose_condition_fails_is_not_used_up():
    when = "friendly minion is played once a turn if friends >= 3"
    game = watching(when, mine={"hand": ["Rat"] * 3})
    assert [lives(play(game, f"play 0 my{lane}"))[1] for lane in (1, 2, 3)] == [25, 24, 24]


def test_silence_ends_a_trigger():
    game = watching(
        "friendly spell is played", mine={"hand": ["Hush"]}, Hush=spell("silence all_friends")
    )
    assert lives(play(game, "play 0")) == (25, 25)


def test_triggers_run_for_the_active_player_first_and_each_to_its_end():
    cards = written(
        First=minion_card(triggers="when spell is played: create Rat; damage 1 to self; create Ox"),
        Inner=minion_card(triggers="when friendly minion is damaged: create Cat"),
        Theirs=minion_card(triggers="when spell is played: create Pup for enemy_owner"),
    )
    game = game_with(
        {"lanes": ["Inner", "First"], "hand": ["Vigil"]}, {"lanes": ["Theirs"]}, cards=cards
    )
    assert hand(play(game, "play 0")) == ["Rat", "Cat", "Ox", "Pup"]


def test_an_endless_chain_of_triggers_stops_and_the_game_goes_on():
    game = watching("self is damaged", "damage 1 to self", {"hand": ["Quake"]}, health=100)
    assert (stats(play(game, "play 0")), game.position()["result"]) == ({0: (0, 90)}, None)


def test_a_chain_that_branches_cuts_the_match_off():
    mine = {"hand": ["Quake"], "lanes": ["Watcher"] * 4}
    game = watching("minion is damaged", "damage 1 to self; damage 1 to self", mine, health=9999)
    assert play(game, "play 0").position()["result"] == "cut_off"


def set_against(when, steps, mine, **theirs):
    cards = written(Trap=trap(when, steps))
    return game_with(mine, {"traps": ["Trap"], **theirs}, cards=cards, light=4)


def test_a_trap_on_a_strike_can_stop_it():
    game = set_against(
        "enemy minion strikes my_owner",
        "destroy that",
        {"lanes": ["Cat", "Ox", "Cat"]},
        lanes=["Wall"],
    )
    play(game, "bell")
    assert (board(game), lives(game), stats(game, 1)) == (
        {0: "Cat", 2: "Cat"},
        (25, 23),
        {0: (0, 3)},
    )


def test_a_trap_waits_until_its_filter_and_condition_are_met():
    when = "enemy Rodent is played if enemies >= 3"
    game = set_against(
        when, "return_to_hand that", {"hand": ["Rat", "Cat", "Cat", "Mole"], "purr": 9}
    )
    play(game, "play 0 my0", "play 0 my1", "play 0 my2")
    assert player(game, 1)["traps"] == ["Trap"]
    assert (hand(play(game, "play 0 my3")), player(game, 1)["traps"]) == (["Mole"], [])


def test_a_trap_does_not_spring_on_its_own_players_turn():
    cards = written(Trap=trap("friendly minion dies", "summon copy of that"))
    keys = {"hand": ["Doom"], "lanes": ["Ox"], "traps": ["Trap"]}
    assert board(play(game_with(keys, keys, cards=cards), "play 0 my0")) == {}
    assert board(play(game_with(keys, keys, cards=cards), "play 0 their0"), 1) == {0: "Ox"}


def test_one_event_springs_one_trap_whichever_way_it_is_written():
    game = set_against("enemy card is played", PING, {"hand": ["Ox"]}, traps=["Trap", "Snare"])
    assert (lives(play(game, "play 0 my0")), player(game, 1)["traps"]) == ((24, 25), ["Snare"])


def test_a_minion_is_cast_before_its_purrcry():
    for when, heard in (("cast", 1), ("played", 2)):
        steps = "damage hand to enemy_owner"
        game = watching(f"friendly minion is {when}", steps, {"hand": ["Drawer", "Ox"]})
        assert lives(play(game, "play 0 my3")) == (25, 25 - heard)


def test_a_cancelled_spell_is_not_played():
    game = watching("spell is played", mine={"hand": ["Study"]}, theirs={"traps": ["Counter"]})
    assert lives(play(game, "play 0")) == (25, 25)


def test_cancel_loses_a_trap_and_stops_a_purrcry():
    game = play(set_against("enemy card is cast", "cancel", {"hand": ["Snare"]}), "play 0")
    assert (player(game)["traps"], player(game)["shown"]) == ([], ["Snare"])
    game = play(set_against("enemy card is cast", "cancel", {"hand": ["Drawer"]}), "play 0 my0")
    assert (board(game), hand(game)) == ({0: "Drawer"}, [])


def test_a_cancelled_spell_still_counts_among_the_cards_played():
    cards = written(Count=spell("damage cards_played to enemy_owner"))
    game = game_with({"hand": ["Study", "Count"]}, {"traps": ["Counter"]}, cards=cards)
    assert lives(play(game, "play 0", "play 0")) == (25, 24)


def test_a_cancelled_trap_is_not_played():
    wary = trap("enemy card is cast", "cancel")
    game = watching(
        "card is played", mine={"hand": ["Snare"]}, theirs={"traps": ["Wary"]}, Wary=wary
    )
    assert lives(play(game, "play 0")) == (25, 25)


def test_a_preview_does_not_tell_whether_a_waiting_dig_will_open():
    seer = minion_card(purrcry="dig dump; dig deck only Rodent", bell="damage hand to enemy_owner")
    for deck in ("Rat", "Cat"):
        game = game_with({"hand": ["Seer"], "deck": [deck] * 3}, cards=written(Seer=seer))
        assert play(game, "play 0 my0").view(1)["threat"] == 1
