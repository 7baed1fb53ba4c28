"""Where options come from, when they are drawn and where the one taken goes."""

from collections import Counter

import pytest

from support import RULE_CARDS, board, game_with, hand, lives, play, player

PILE = ["Runt", "Cat", "Ox", "Wall", "Zap"]


def options(game, seat=0):
    return player(game, seat)["dig"]


def offers(spell, mine=None, theirs=None, count=40):
    mine = {"hand": [spell]} | (mine or {})
    return [options(play(game_with(mine, theirs, seed=n), "play 0")) for n in range(count)]


def test_the_dump_offers_three_different_collectible_cards_of_any_class():
    seen = offers("Dig Dump", count=200)
    assert all(len(set(offer)) == 3 for offer in seen)
    names = set().union(*seen)
    assert {"Yard Cat", "Robo Cat", "Basement Cat", "Moon Cat"} <= names
    assert not any(RULE_CARDS[name].token for name in names)


@pytest.mark.parametrize("option", range(3))
def test_the_option_taken_goes_to_hand_and_the_dig_closes(option):
    game = play(game_with({"hand": ["Dig Dump", "Runt"]}), "play 0")
    offer = options(game)
    game.play(f"dig {option}")
    assert (hand(game), options(game), player(game)["purr"]) == (["Runt", offer[option]], [], 8)


def test_a_card_from_the_own_deck_leaves_it_and_the_others_go_back():
    game = play(game_with({"hand": ["Dig Deck"], "deck": PILE}), "play 0")
    offer = options(game)
    assert player(game)["deck"] == [name for name in PILE if name not in offer]
    game.play("dig 1")
    assert hand(game) == [offer[1]]
    assert sorted(player(game)["deck"]) == sorted(set(PILE) - {offer[1]})


def test_options_not_taken_go_back_at_random_places():
    mine = {"dig": ["Cat", "Ox"], "dig_source": "deck", "deck": ["Runt"] * 3}
    decks = [player(play(game_with(mine, seed=n), "dig 0"))["deck"] for n in range(40)]
    assert {deck.index("Ox") for deck in decks} == {0, 1, 2, 3}


def test_options_from_the_own_deck_cannot_be_drawn_so_an_empty_rest_is_fatigue():
    game = play(game_with({"hand": ["Dig Deck", "Study"], "deck": PILE[:3]}), "play 0", "play 0")
    assert (hand(game), lives(game), len(options(game))) == ([], (22, 25), 3)


def test_a_card_from_the_enemys_deck_is_a_copy():
    game = play(game_with({"hand": ["Dig Enemy"]}, {"deck": PILE}), "play 0")
    offer = options(game)
    assert set(offer) < set(PILE)
    assert player(game, 1)["deck"] == PILE
    game.play("dig 2")
    assert (hand(game), player(game, 1)["deck"]) == ([offer[2]], PILE)


def test_options_stay_among_the_fallen_and_the_oldest_copy_is_taken():
    mine = {"hand": ["Dig Fallen"], "fallen": ["Cat", "Ox", "Cat"], "wake": 3}
    game = play(game_with(mine, {"fallen": ["Runt"]}), "play 0")
    assert (sorted(options(game)), player(game)["fallen"]) == (["Cat", "Ox"], mine["fallen"])
    game.play(f"dig {options(game).index('Cat')}")
    assert (hand(game), player(game)["fallen"], player(game)["wake"]) == (["Cat"], ["Ox", "Cat"], 3)


def test_an_item_goes_to_the_end_of_the_plank():
    game = play(game_with({"hand": ["Dig Items"], "items": ["Box"]}), "play 0")
    offer = options(game)
    assert (player(play(game, "dig 1"))["items"], hand(game)) == (["Box", offer[1]], [])


def test_all_twelve_items_are_offered_even_those_held():
    seen = offers("Dig Items", {"items": ["Box", "Candle"]})
    assert all(len(set(offer)) == 3 for offer in seen)
    assert len(set().union(*seen)) == 12


@pytest.mark.parametrize(
    ("spell", "mine", "theirs"),
    [
        ("Dig Deck", {"deck": []}, None),
        ("Dig Enemy", {}, {"deck": []}),
        ("Dig Fallen", {}, {"fallen": ["Cat"]}),
        ("Dig Items", {"items": ["Box"] * 3}, None),
    ],
)
def test_an_empty_source_or_a_full_plank_shows_nothing(spell, mine, theirs):
    game = play(game_with({"hand": [spell]} | mine, theirs), "play 0")
    assert (options(game), player(game)["waiting_digs"], lives(game)) == ([], [], (25, 25))


@pytest.mark.parametrize("spell", ["Dig Deck", "Dig Enemy", "Dig Fallen"])
def test_a_short_source_shows_each_name_once_and_no_token(spell):
    pile = ["Cat", "Cat", "Kitten", "Ox", "Cat"] + ["Yarn Ball"] * (spell != "Dig Fallen")
    seen = offers(spell, {"deck": pile, "fallen": pile}, {"deck": pile}, count=5)
    assert [sorted(offer) for offer in seen] == [["Cat", "Ox"]] * 5


def test_a_card_with_two_copies_is_twice_as_likely_to_come_first():
    seen = offers("Dig Deck", {"deck": ["Cat", "Ox", "Cat"]}, count=400)
    assert 0.59 < Counter(offer[0] for offer in seen)["Cat"] / 400 < 0.74


def test_other_moves_stay_legal_while_a_dig_is_open():
    game = play(game_with({"hand": ["Cat"], "dig": ["Ox", "Zap"]}), "play 0 my0", "power my1")
    assert (board(game), options(game)) == ({0: "Cat", 1: "Kitten"}, ["Ox", "Zap"])


def test_the_bell_takes_the_leftmost_option_of_every_unanswered_dig():
    mine = {"hand": ["Dig Fallen", "Dig Enemy"], "dig": ["Ox", "Zap"], "fallen": ["Cat"]}
    game = play(game_with(mine, {"deck": ["Wall"]}), "play 0", "play 0", "bell")
    assert (hand(game), options(game)) == (["Ox", "Cat", "Wall"], [])


def test_a_waiting_dig_draws_its_options_when_it_opens():
    mine = {"hand": ["Dig Fallen", "Doom"], "dig": ["Ox"], "lanes": {0: "Cat"}}
    game = play(game_with(mine), "play 0", "play 0 my0")
    assert options(game) == ["Ox"]
    assert options(play(game, "dig 0")) == ["Cat"]


def test_a_waiting_dig_with_nothing_to_show_gives_way_to_the_next():
    game = play(game_with({"hand": ["Dig Fallen", "Dig Enemy"], "dig": ["Ox"]}), "play 0", "play 0")
    assert options(play(game, "dig 0")) == ["Filler"]


def test_a_dug_card_burns_in_a_full_hand_and_is_shown():
    game = play(game_with({"hand": ["Runt"] * 8, "dig": ["Ox"]}), "dig 0")
    assert (hand(game), game.view(1)["players"][0]["shown"]) == (["Runt"] * 8, ["Ox"])


def test_a_dig_gained_on_the_enemys_turn_opens_after_the_next_draw():
    theirs = {"lanes": {0: "Scavenger"}}
    game = play(game_with({"hand": ["Zap"]}, theirs), "play 0 their0")
    assert (options(game), options(game, 1)) == ([], [])
    assert (len(options(play(game, "bell"), 1)), hand(game, 1)) == (3, ["Filler"])


def test_a_postponed_dig_cannot_offer_the_card_that_the_turn_draws():
    game = play(game_with(theirs={"waiting_digs": ["deck"], "deck": ["Cat", "Ox"]}), "bell")
    assert (hand(game, 1), options(game, 1)) == (["Cat"], ["Ox"])


@pytest.mark.parametrize("trap", ["Thorns", "Bell Hail"])
def test_a_dig_gained_after_the_bell_rings_waits_for_its_players_next_turn(trap):
    game = play(game_with({"lanes": {0: "Scavenger"}}, {"traps": [trap]}), "bell")
    assert (board(game), options(game), hand(game)) == ({}, [], [])
    assert len(options(play(game, "bell"))) == 3


def test_a_bell_traps_dig_opens_on_the_turn_that_follows():
    assert len(options(play(game_with(theirs={"traps": ["Bell Dig"]}), "bell"), 1)) == 3


def test_digs_gained_in_a_downpour_wait_for_each_players_draw():
    mine, theirs = {"lanes": {0: "Grave Digger"}}, {"lanes": {4: "Grave Digger"}}
    game = play(game_with(mine, theirs, turn=2, yard_rules=["downpour"]), "bell")
    assert (options(game), options(game, 1)) == ([], ["Grave Digger"])
    assert options(play(game, "bell")) == ["Grave Digger"]


@pytest.mark.parametrize(("name", "cards", "items"), [("Box", [], ["Box"]), ("Cat", ["Cat"], [])])
def test_a_loaded_dig_is_from_the_items_or_else_the_dump(name, cards, items):
    game = play(game_with({"dig": [name], "deck": ["Cat"], "fallen": ["Cat"]}), "dig 0")
    assert (hand(game), player(game)["items"]) == (cards, items)
    assert (player(game)["deck"], player(game)["fallen"]) == (["Cat"], ["Cat"])
