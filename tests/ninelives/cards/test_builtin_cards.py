"""The built-in pool: its breadth, its themes, and cards doing what their text says."""

from collections import Counter

import pytest

from ninelives_env import STARTER_DECKS, Game, load_cards
from support import board, game_with, hand, lane, light, lives, minion, parts, play, player, stats

CARDS = load_cards()
CLASSES = ["yard", "robo", "basement", "moon"]
COLLECTIBLE = [name for name in CARDS if not CARDS[name].token]
WALL = "Cardboard Fort"  # 0/6
GIANT = minion("Kitten", attack=0, health=20)


def class_of(name):
    return CARDS[name].card_class.name.lower()


def having(*phrases, names=COLLECTIBLE):
    return [name for name in names if any(phrase in CARDS.text(name) for phrase in phrases)]


def holding(card, theirs=None, **mine):
    return game_with({"hand": [card], **mine}, theirs, cards=CARDS)


def kittens(count):
    return ["Kitten"] * count


def test_the_pool_has_twenty_cards_a_class_and_forty_neutral_ones():
    sizes = Counter(map(class_of, COLLECTIBLE))
    assert min(sizes[hero] for hero in CLASSES) >= 20
    assert sizes["neutral"] >= 40


@pytest.mark.parametrize(
    "phrase",
    [
        *("Rush.", "Claws.", "Nine Lives.", "Neighbours.", "Echo.", "Charge."),
        *("Purrcry:", "Farewell Gift:", "Gathering", "Spare Part", "Wake"),
        *(f"in {source}" for source in ("the dump", "your deck", "the enemy's deck")),
        *("in your fallen", "in the items"),
        *(f"when the enemy {event}" for event in ("plays a minion", "casts a spell", "rings")),
        "when your owner is hit",
    ],
)
def test_every_keyword_dig_source_and_trap_event_is_on_two_cards(phrase):
    assert len(having(phrase)) >= 2


@pytest.mark.parametrize(
    ("hero", "theme"),
    [("yard", "Gathering"), ("robo", "Spare Part"), ("basement", "Wake"), ("moon", "light")],
)
def test_a_class_leans_on_its_theme_more_than_all_other_cards_together(hero, theme):
    themed = Counter(map(class_of, having(theme)))
    assert themed[hero] >= 7
    assert themed[hero] > themed.total() / 2


def test_each_class_has_two_different_starter_decks_that_load():
    decks = {hero: set() for hero in CLASSES}
    for name in STARTER_DECKS:
        game = Game(decks=(name, name), seed=0, first=0)
        cards = sorted(hand(game) + player(game)["deck"])
        assert len(cards) == 30
        decks[player(game)["class"]].add(tuple(cards))
    assert [len(decks[hero]) for hero in CLASSES] == [2] * 4


def outcome(game):
    """The position without the traces that playing any card leaves."""
    position = game.position()
    for keys in position["players"]:
        keys["hand"] = [entry["card"] for entry in keys["hand"]]
        for key in ("purr", "shown", "held", "last_spell"):
            del keys[key]
    return position["players"], position["light"]


@pytest.mark.parametrize("name", COLLECTIBLE)
def test_every_card_can_be_played_and_changes_the_game(name):
    lanes = {1: minion("Kitten", health=9), 3: "Kitten", 4: "Kitten"}
    keys = {"lanes": lanes, "lives": 15, "wake": 6, "fallen": [WALL]}
    game = holding(name, keys, **keys)
    game.play(next(move for move in game.legal_moves() if move.startswith("play 0")))
    if "bell" not in game.legal_moves():
        game.play(game.legal_moves()[0])
    assert outcome(game) != outcome(game_with(keys, keys, cards=CARDS))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Courtyard Tabby", ""),
        ("Hiss", "Echo. Deal 2 damage to any target."),
        ("Gutter Scout", "Rush. Purrcry: with Gathering, summon 1 Kitten."),
        ("Old One-Ear", "Nine Lives. Farewell Gift: draw 1."),
        ("Puddle", "Trap: when the enemy plays a minion, deal 4 damage to that minion."),
        ("March Serenade", "Give your minions +2/+0 until end of turn."),
        ("Weight of the Departed", "Deal X damage to a minion (X is your Wake)."),
        ("Pile On", "Deal 2 damage to an enemy minion; with Gathering, deal 3 damage to it."),
        ("Tide Caller", "Purrcry: deal 1 damage to all enemy minions, 2 more in the light."),
    ],
)
def test_rules_text_says_what_the_card_does(name, text):
    assert CARDS.text(name) == text


class TestNeutral:
    def test_milk_thief_heals_its_owner_and_nips_the_enemy(self):
        assert lives(play(holding("Milk Thief", lives=10), "play 0 my0")) == (12, 24)

    def test_hiss_can_be_cast_twice_for_five_purr(self):
        game = play(holding("Hiss", purr=5), "play 0 them", "play 0 them")
        assert (lives(game), hand(game), player(game)["purr"]) == ((25, 21), [], 0)

    def test_broom_dodger_sends_an_enemy_back_to_hand(self):
        game = play(holding("Broom Dodger", {"lanes": [WALL]}), "play 0 my4", "choose their0")
        assert (board(game, 1), hand(game, 1)) == ({}, [WALL])

    def test_puddle_soaks_the_next_minion_played(self):
        game = play(holding("Puddle", {"hand": [WALL]}), "play 0", "bell", "play 0 my0")
        assert stats(game, 1) == {0: (0, 2)}

    def test_loose_roof_tile_falls_on_the_striker(self):
        game = holding("Loose Roof Tile", {"lanes": [minion("Kitten", health=9)]})
        assert stats(play(game, "play 0", "bell", "bell"), 1) == {0: (1, 4)}


class TestYard:
    @pytest.mark.parametrize(("friends", "after"), [(1, 2), (2, 4)])
    def test_gutter_scout_brings_a_kitten_to_a_gathering(self, friends, after):
        game = play(holding("Gutter Scout", lanes=kittens(friends)), "play 0 my4")
        assert (len(board(game)), lane(game, 4)["asleep"]) == (after, False)

    @pytest.mark.parametrize(("friends", "health"), [(2, 18), (3, 15)])
    def test_pile_on_hits_again_with_a_gathering(self, friends, health):
        game = play(holding("Pile On", {"lanes": [GIANT]}, lanes=kittens(friends)), "play 0 their0")
        assert stats(game, 1) == {0: (0, health)}

    def test_scrap_sharer_feeds_only_the_friends_beside_it(self):
        game = play(holding("Scrap Sharer", lanes=[*kittens(2), None, "Kitten"]), "play 0 my2")
        assert stats(game) == {0: (1, 1), 1: (2, 2), 2: (3, 5), 3: (2, 2)}

    def test_march_serenade_lasts_one_volley(self):
        game = play(holding("March Serenade", lanes=kittens(2)), "play 0", "bell")
        assert (lives(game), stats(game)) == ((25, 19), {0: (1, 1), 1: (1, 1)})

    def test_friends_in_the_bushes_block_the_volley(self):
        game = holding("Friends in the Bushes", {"lanes": kittens(1)})
        play(game, "play 0", "bell", "bell")
        assert (lives(game), board(game)) == ((25, 25), {0: "Yard Tough", 1: "Kitten"})


class TestRobo:
    def test_tin_kitten_leaves_a_part_where_it_died(self):
        game = holding("Thrown Slipper", lanes={3: "Tin Kitten"})
        assert parts(play(game, "play 0 my3")) == {3: (1, 1)}

    def test_garage_foreman_fits_out_every_empty_lane(self):
        game = play(holding("Garage Foreman", lanes=kittens(2)), "play 0 my3")
        assert parts(game) == {2: (1, 1), 4: (1, 1)}

    def test_loose_screws_and_its_twin_build_a_bigger_kitten(self):
        game = play(holding("Loose Screws"), "play 0 my1", "play 0 my1", "power my1")
        assert stats(game) == {1: (5, 5)}

    def test_mouse_factory_makes_a_mouse_coming_and_going(self):
        game = holding("Mouse Factory", {"hand": ["Carried Indoors"]})
        play(game, "play 0 my3", "choose my1", "bell", "play 0 their3")
        assert board(game) == {1: "Wind-up Mouse", 3: "Wind-up Mouse"}

    def test_capacitor_jolt_grows_while_it_is_held(self):
        assert lives(play(holding("Capacitor Jolt"), *["bell"] * 4, "play 0 them")) == (25, 21)


class TestBasement:
    @pytest.mark.parametrize(("friends", "wake"), [(0, 0), (1, 1)])
    def test_hungry_lodger_eats_a_friend_if_there_is_one(self, friends, wake):
        game = play(holding("Hungry Lodger", lanes=kittens(friends)), "play 0 my4")
        play(game, *["choose my0"] * friends)
        assert (board(game), player(game)["wake"]) == ({4: "Hungry Lodger"}, wake)

    def test_thing_under_the_stairs_grows_with_wake(self):
        assert stats(play(holding("Thing Under the Stairs", wake=5), "play 0 my0")) == {0: (7, 8)}

    @pytest.mark.parametrize(("wake", "health"), [(3, 20), (4, 17)])
    def test_damp_stalker_bites_from_four_wake(self, wake, health):
        game = play(holding("Damp Stalker", {"lanes": [GIANT]}, wake=wake), "play 0 my0")
        assert stats(game, 1) == {0: (0, health)}

    def test_bone_sorter_brings_back_a_fallen_minion(self):
        game = play(holding("Bone Sorter", fallen=[WALL]), "play 0 my0", "dig 0")
        assert (hand(game), player(game)["fallen"]) == ([WALL], [])

    def test_cellar_flood_leaves_only_what_the_rat_nest_hatches(self):
        game = play(holding("Cellar Flood", {"lanes": [GIANT]}, lanes={4: "Rat Nest"}), "play 0")
        assert (board(game), board(game, 1)) == (dict.fromkeys(range(2), "Cellar Rat"), {})


class TestMoon:
    @pytest.mark.parametrize(("number", "drawn"), [(2, 1), (0, 0)])
    def test_chimney_stargazer_draws_in_the_light(self, number, drawn):
        assert len(hand(play(holding("Chimney Stargazer"), f"play 0 my{number}"))) == drawn

    def test_beam_catcher_pulls_the_light_and_strikes_from_it(self):
        game = play(holding("Beam Catcher"), "play 0 my4")
        assert light(game) == 4
        assert lives(play(game, "bell")) == (25, 22)

    def test_tide_caller_hits_hardest_in_the_light(self):
        game = play(holding("Tide Caller", {"lanes": {1: GIANT, 2: GIANT}}), "play 0 my0")
        assert stats(game, 1) == {1: (0, 19), 2: (0, 17)}

    def test_the_limping_moon_burns_the_enemy_and_holds_the_light(self):
        game = play(holding("The Limping Moon"), "play 0 my2", "bell")
        assert (lives(game), light(game)) == ((25, 22), 2)

    def test_reflection_in_a_pane_cancels_a_spell_and_dazzles_the_enemies(self):
        game = holding("Reflection in a Pane", {"hand": ["Hiss"], "lanes": {0: GIANT, 3: GIANT}})
        play(game, "play 0", "bell", "play 0 them")
        assert (lives(game), stats(game, 1)) == ((25, 25), {0: (0, 19), 3: (0, 17)})
