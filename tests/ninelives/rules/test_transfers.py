"""Moving cards between zones and sides, and making new ones."""

from support import board, costs, hand, lane, lives, minion, minion_card, play, player, stats
from written_cards import after, spell

DECK = ["Cat", "Rat", "Zap", "Mole", "Snare"]


def known_to_enemy(game):
    return [card and card["card"] for card in game.view(1)["players"][0]["hand"]]


def test_discard_shows_the_cards_and_keeps_the_marks_of_the_others():
    steps = "change_cost -1 to last card in my hand; discard Rodents in my hand"
    game = after(steps, {"hand": ["Rat", "Cat", "Mole", "Ox"]})
    assert (hand(game), costs(game)) == (["Cat", "Ox"], [2, 4])
    assert player(game)["shown"] == ["Spell", "Rat", "Mole"]


def test_discard_from_the_top_of_a_deck_and_destroying_traps():
    game = after(
        "discard to 2 top cards in enemy deck; destroy enemy traps",
        theirs={"deck": DECK, "traps": ["Snare"]},
    )
    assert (player(game, 1)["deck"], player(game, 1)["traps"]) == (DECK[2:], [])


def test_fetch_moves_cards_from_the_deck_unseen():
    game = after("fetch Rodents in my deck", {"deck": DECK})
    assert (sorted(hand(game)), player(game)["deck"]) == (["Mole", "Rat"], ["Cat", "Zap", "Snare"])
    assert known_to_enemy(game) == [None, None]


def test_resurrect_takes_only_as_many_as_there_is_room_for():
    game = after("resurrect my fallen", {"fallen": ["Rat", "Ox", "Cat"], "lanes": ["Wall"] * 3})
    assert (board(game)[3], board(game)[4], player(game)["fallen"]) == ("Rat", "Ox", ["Cat"])


def test_deploy_brings_out_minions_sets_traps_and_leaves_spells():
    game = after("deploy my deck", {"deck": ["Drawer", "Zap", "Snare"]})
    assert (board(game), player(game)["traps"], player(game)["deck"]) == (
        {0: "Drawer"},
        ["Snare"],
        ["Zap"],
    )
    assert hand(game) == []  # no Purrcry


def test_shuffle_takes_a_minion_off_the_board_without_a_death():
    game = after(
        "shuffle chosen_enemy for enemy_owner into deck_top",
        theirs={"lanes": ["Bomb"]},
        aim="their0",
    )
    assert (player(game, 1)["deck"][0], board(game, 1), player(game, 1)["wake"]) == ("Bomb", {}, 0)


def test_a_stolen_minion_keeps_its_lane_and_wounds_and_sleeps():
    game = after("steal chosen_enemy", theirs={"lanes": {3: minion("Ox", health=2)}}, aim="their3")
    assert (stats(game), board(game, 1), lane(game, 3)["asleep"]) == ({3: (5, 2)}, {}, True)


def test_a_theft_needs_room():
    game = after(
        "steal chosen_enemy until end_of_turn", {"lanes": ["Wall"] * 5}, {"lanes": ["Ox"]}, "their0"
    )
    assert board(play(game, "bell"), 1) == {0: "Ox"}


def test_a_borrowed_minion_strikes_and_goes_back():
    game = after(
        "steal chosen_enemy until end_of_turn; wake_up it", theirs={"lanes": ["Ox"]}, aim="their0"
    )
    assert (lives(play(game, "bell")), board(game), board(game, 1)) == ((25, 20), {}, {0: "Ox"})
    assert (lives(play(game, "bell")), board(game, 1)) == ((20, 20), {0: "Ox"})


def test_stealing_from_a_hand_and_the_traps():
    game = after("steal enemy hand; steal enemy traps", theirs={"hand": ["Ox"], "traps": ["Snare"]})
    assert (known_to_enemy(game), player(game)["traps"]) == (["Ox"], ["Snare"])
    assert (hand(game, 1), player(game, 1)["traps"]) == ([], [])


def test_a_named_card_is_known_and_a_random_or_hidden_one_is_not():
    steps = "create Zap; create random Rodent with cost = 4; create copy of enemy hand"
    game = after(steps, theirs={"hand": ["Ox"]})
    assert (hand(game), known_to_enemy(game)) == (["Zap", "Mole", "Ox"], ["Zap", None, None])
    assert hand(game, 1) == ["Ox"]


def test_a_random_card_is_picked_anew_each_time_and_is_a_token_only_if_asked():
    assert set(hand(after("create 8 random Rodent or Stray"))) == {"Rat", "Mole"}
    assert set(hand(after("create 8 one of Pup or Ox"))) == {"Pup", "Ox"}
    assert hand(after("create random Stray")) == ["Pup"]


def test_a_random_card_of_a_class():
    assert set(hand(after("create 8 random card of my class", {"class": "robo"}))) == {"Robo Cat"}
    assert set(hand(after("create 8 random card of another class"))) <= {
        "Robo Cat",
        "Moon Cat",
        "Basement Cat",
    }


def test_the_enemy_can_be_the_one_who_acts():
    game = after(
        "draw 2 for all owners; summon Pup for enemy_owner; create 2 Ox into deck for enemy_owner"
    )
    assert (len(hand(game)), len(hand(game, 1)), board(game, 1)) == (2, 2, {0: "Pup"})
    assert player(game, 1)["deck"].count("Ox") == 2


def test_each_target_is_transformed_by_its_own_cost():
    steps = "transform all_friends into random Rodent with cost = (its cost - 1)"
    game = after(steps, {"lanes": ["Cat", "Ox", "Wall"]})
    assert board(game) == {0: "Rat", 1: "Mole", 2: "Wall"}


def test_those_that_died_this_turn_include_tokens():
    steps = "destroy all_minions; summon copy of friendly minions that died this turn"
    game = after(steps, {"lanes": ["Pup", "Cat"], "fallen": ["Ox"]}, {"lanes": ["Rat"]})
    assert board(game) == {0: "Pup", 1: "Cat"}


def test_a_bounced_card_is_it():
    game = after(
        "return_to_hand chosen_friend; change_cost -2 to it",
        {"lanes": ["Ox"], "hand": ["Ox"]},
        aim="my0",
    )
    assert costs(game) == [5, 3]


def test_a_dig_offers_only_what_its_filter_passes_even_after_waiting():
    game = after("dig dump only Rodent; dig deck only spell", {"deck": DECK})
    assert sorted(player(game)["dig"]) == ["Mole", "Rat"]
    assert player(play(game, "dig 0"))["dig"] == ["Zap"]


def test_what_a_minion_gains_in_hand_comes_out_with_it():
    steps = (
        "buff +1/+2 my_hand; give rush to Rodents in my hand; set_attack 7 to last card in my hand"
    )
    game = after(steps, {"hand": ["Study", "Rat", "Cat"]})
    play(game, "play 0", "play 0 my0", "play 0 my1")
    assert stats(game) == {0: (2, 4), 1: (7, 5)}
    assert [lane(game, n)["asleep"] for n in (0, 1)] == [False, True]


def test_reveal_and_set_cost():
    game = after("reveal first card in my hand; set_cost 1 to my_hand", {"hand": ["Ox", "Cat"]})
    assert (known_to_enemy(game), costs(game)) == (["Ox", None], [1, 1])


def test_a_gift_can_copy_its_own_card():
    cards = {
        "Phoenix": minion_card(farewell="create copy of self"),
        "Again": spell("create copy of self"),
    }
    assert hand(after("destroy all_friends", {"lanes": ["Phoenix"]}, **cards)) == ["Phoenix"]


def test_a_minion_deploys_into_its_own_lane_once_that_is_empty():
    herald = minion_card(farewell="deploy Rodents in my hand")
    game = after("destroy all_friends", {"lanes": {3: "Herald"}, "hand": ["Rat"]}, Herald=herald)
    assert board(game) == {3: "Rat"}


def test_a_loan_outlasts_a_transformation_ends_with_silence_and_is_not_copied():
    def borrowed(then):
        steps = f"steal chosen_enemy until end_of_turn; {then}"
        return after(steps, theirs={"lanes": ["Ox"]}, aim="their0")

    assert board(borrowed("silence chosen"), 1) == {0: "Ox"}
    assert board(play(borrowed("transform chosen into Rat"), "bell"), 1) == {0: "Rat"}
    game = play(borrowed("copy chosen into board"), "bell")
    assert (board(game), board(game, 1)) == ({1: "Ox"}, {0: "Ox"})


def test_a_random_summon_picks_among_minions_only():
    tagged = {f"Spell {n}": spell("draw", tags="Rodent") for n in range(9)}
    assert len(board(after("summon 5 random Rodent", **tagged))) == 5
