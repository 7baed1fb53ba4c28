"""What a seat is told: Threat, the winning blow, the clock, and nothing hidden."""

import pytest

from support import game_with, minion, play


def threat(mine, theirs, **position):
    """Seat 0's Threat. On its own turn the light is about to move from lane 2 to lane 3."""
    return game_with(mine, theirs, **position).view(0)["threat"]


def enemy_as_seen(game):
    """Seat 0, as seat 1 sees it."""
    return game.view(1)["players"][0]


def known_hand(game):
    return [entry and entry["card"] for entry in enemy_as_seen(game)["hand"]]


class TestThreat:
    def test_it_sums_the_strikes_on_the_owner_and_says_whom_each_hits(self):
        view = game_with({"lanes": {1: "Wall"}}, {"lanes": {0: "Clawer", 4: "Ox"}}).view(0)
        assert view["threat"] == 7
        assert view["threat_strikes"] == [
            {"lane": 0, "target": "me", "damage": 2},
            {"lane": 0, "target": "my1", "damage": 2},
            {"lane": 4, "target": "me", "damage": 5},
        ]

    def test_sleepers_count_as_awake_and_passing_buffs_as_gone(self):
        enemy = minion("Cat", asleep=True, attack=5, passing_attack=3)
        assert threat({}, {"lanes": {0: enemy}}) == 2

    @pytest.mark.parametrize(
        ("mine", "rules", "lit"),
        [({}, [], 3), ({"light_held": True}, [], 2), ({}, ["lantern"], 2)],
    )
    def test_the_light_is_where_it_will_be(self, mine, rules, lit):
        threats = {n: threat(mine, {"lanes": {n: "Cat"}}, yard_rules=rules) for n in (2, 3)}
        assert threats == {2: 2, 3: 2} | {lit: 3}

    @pytest.mark.parametrize(
        ("mine", "damage"),
        [
            pytest.param({"lanes": {1: "Runt"}}, 4, id="a blocker dies"),
            pytest.param({"lanes": {1: "Survivor"}}, 2, id="Nine Lives"),
            pytest.param({"lanes": {0: "Wall", 1: "Cat Egg"}}, 0, id="a Gift blocks"),
            pytest.param({"lanes": {1: "Runt"}, "class": "basement", "wake": 2}, 2, id="a Ghost"),
        ],
    )
    def test_it_is_played_out_strike_by_strike(self, mine, damage):
        assert threat(mine, {"lanes": {0: "Clawer", 1: "Cat"}}) == damage

    def test_the_players_own_volley_is_left_out(self):
        assert threat({"lanes": {1: "Clawer"}}, {"lanes": {0: "Runt"}}) == 1

    def test_downpour_and_the_turns_draw_are_left_out(self):
        theirs = {"lanes": {0: "Runt"}, "deck": [], "lives": 1}
        assert threat({}, theirs, turn=2, yard_rules=["downpour"]) == 1

    @pytest.mark.parametrize("trap", ["Bell Wall", "Reprisal"])
    def test_even_the_players_own_traps_are_left_out(self, trap):
        assert threat({"traps": [trap]}, {"lanes": {0: "Runt", 1: "Runt"}}) == 2

    def test_random_steps_are_left_out(self):
        mine, theirs = {"lanes": {0: "Gambler"}}, {"lanes": {0: "Runt", 1: "Ox", 4: "Ox"}}
        assert {threat(mine, theirs, seed=seed) for seed in range(10)} == {10}

    def test_it_is_not_capped_by_lives(self):
        assert threat({"lives": 1}, {"lanes": {0: "Ox", 1: "Ox"}}) == 10

    def test_it_is_not_offset_by_healing(self):
        assert threat({"lives": 10, "lanes": {1: "Nurse"}}, {"lanes": {0: "Ox", 1: "Ox"}}) == 5

    @pytest.mark.parametrize(("enemy_lives", "damage"), [(2, 0), (3, 5)])
    def test_it_stops_where_the_enemys_owner_would_die(self, enemy_lives, damage):
        theirs = {"lives": enemy_lives, "lanes": {0: "Ox", 1: "Ox"}}
        assert threat({"lanes": {0: "Bomb"}}, theirs) == damage

    def test_the_waiting_seat_sees_the_coming_bell_as_it_stands(self):
        lanes = {0: minion("Ox", asleep=True), 2: minion("Cat", attack=5, passing_attack=3)}
        assert threat({}, {"lanes": lanes}, active=1) == 6

    def test_it_is_zero_after_the_end(self):
        game = play(game_with({"hand": ["Zap"]}, {"lives": 2, "lanes": ["Ox"]}), "play 0 them")
        assert game.view(0)["threat"] == 0


class TestWinningBlow:
    @pytest.mark.parametrize(("enemy_lives", "wins"), [(5, True), (6, False)])
    def test_it_says_whether_ringing_now_wins_with_the_volley(self, enemy_lives, wins):
        lanes = {0: "Cat", 1: minion("Ox", asleep=True), 2: "Cat"}
        view = game_with({"lanes": lanes}, {"lives": enemy_lives}).view(0)
        assert view["winning_blow"] is wins
        assert view["volley"] == [
            {"lane": 0, "target": "them", "damage": 2},
            {"lane": 2, "target": "them", "damage": 3},
        ]

    def test_a_face_down_trap_does_not_change_it(self):
        game = game_with({"lanes": ["Ox"]}, {"lives": 1, "traps": ["Bell Wall"]})
        assert game.view(0)["winning_blow"]
        assert not play(game, "bell").over

    def test_it_is_false_when_a_gift_kills_the_ringer_first(self):
        game = game_with({"lives": 2, "lanes": ["Ox", "Ox"]}, {"lives": 1, "lanes": ["Bomb"]})
        assert not game.view(0)["winning_blow"]

    def test_the_enemys_coming_fatigue_is_no_winning_blow(self):
        assert not game_with(theirs={"lives": 1, "deck": []}).view(0)["winning_blow"]

    def test_it_is_false_while_a_choice_is_due(self):
        game = play(game_with({"hand": ["Spitter"], "lanes": ["Ox"]}, {"lives": 1}), "play 0 my4")
        assert not game.view(0)["winning_blow"]
        assert play(game, "choose my0").view(0)["winning_blow"]

    def test_the_waiting_seat_has_none_and_no_legal_moves(self):
        game = game_with({"lives": 1, "lanes": {0: "Ox"}}, {"lives": 1, "lanes": {4: "Ox"}})
        assert (game.view(1)["winning_blow"], game.view(1)["legal_moves"]) == (False, [])
        assert game.view(0)["legal_moves"] == game.legal_moves()


@pytest.mark.parametrize(
    ("turn", "seconds"), [(1, 30), (4, 30), (5, 45), (6, 45), (7, 60), (8, 60), (9, 75), (80, 75)]
)
def test_both_seats_are_told_the_current_turns_allowance(turn, seconds):
    game = game_with(turn=turn)
    assert [game.view(seat)["turn_seconds"] for seat in (0, 1)] == [seconds, seconds]


def test_looking_changes_nothing():
    game = game_with({"lanes": ["Ox", "Gambler"]}, {"lanes": ["Gambler", "Ox"]})
    before = game.position()
    game.view(0)
    game.view(1)
    assert game.position() == before


SECRETS = {"hand": ["Cat", "Zap"], "deck": ["Wall", "Ox"], "traps": ["Snare"], "dig": ["Runt"]}


def test_the_enemys_hand_deck_traps_and_dig_show_only_their_sizes():
    seen = enemy_as_seen(game_with(SECRETS))
    assert {key: seen[key] for key in SECRETS} == {
        key: [None] * len(names) for key, names in SECRETS.items()
    }


def test_other_secrets_and_another_random_state_give_the_same_view():
    others = {"hand": [{"card": "Charger", "charge": 2}, {"card": "Echo Zap", "twin": True}]}
    others |= {"deck": ["Cat", "Cat"], "traps": ["Thorns"], "dig": ["Ox"]}
    one = game_with(SECRETS, {"deck": ["Cat", "Ox"]}, seed=1)
    another = game_with(others, {"deck": ["Ox", "Cat"]}, seed=2)
    assert one.view(1) == another.view(1)


def test_a_player_sees_their_own_secrets_but_the_deck_only_by_name():
    seen = game_with(SECRETS).view(0)["players"][0]
    assert [entry["card"] for entry in seen["hand"]] == ["Cat", "Zap"]
    assert (seen["deck"], seen["traps"], seen["dig"]) == (["Ox", "Wall"], ["Snare"], ["Runt"])


def test_the_plank_the_fallen_and_the_numbers_are_public():
    public = {"items": ["Box"], "fallen": ["Ox"], "lives": 9, "purr": 3, "wake": 2, "fatigue": 1}
    seen = enemy_as_seen(game_with(public))
    assert {key: seen[key] for key in public} == public


@pytest.mark.parametrize(
    ("mine", "move", "card"),
    [
        ({"hand": ["Runt", "Echo Zap"]}, "play 1 them", "Echo Zap"),
        ({"items": ["Feather"], "lanes": ["Ox"]}, "item 0 my0", "Ox"),
        ({"items": ["Little Mirror"], "last_spell": "Zap"}, "item 0", "Zap"),
    ],
)
def test_a_card_seen_entering_the_hand_stays_known_as_the_hand_shifts(mine, move, card):
    game = play(game_with({"hand": ["Runt"]} | mine), move)
    assert known_hand(game) == [None, card]
    assert known_hand(play(game, "play 0 my4", "bell", "bell")) == [card, None]


def test_a_minion_that_the_enemy_returned_to_hand_is_known():
    game = play(game_with({"lanes": ["Ox"]}, {"hand": ["Bounce"]}, active=1), "play 0 their0")
    assert known_hand(game) == ["Ox"]


def test_a_loaded_hand_is_hidden_unless_it_says_otherwise():
    cards = ["Yarn Ball", {"card": "Echo Zap", "twin": True}, {"card": "Ox", "known": True}]
    assert known_hand(game_with({"hand": cards})) == [None, None, "Ox"]


@pytest.mark.parametrize("spell", ["Dig Dump", "Dig Deck", "Dig Enemy", "Dig Fallen"])
def test_a_dug_card_is_hidden_whatever_its_source(spell):
    game = play(game_with({"hand": [spell], "fallen": ["Ox"]}), "play 0", "dig 0")
    assert (known_hand(game), enemy_as_seen(game)["shown"]) == ([None], [spell])


def test_both_seats_are_told_the_cards_played_but_not_items_powers_or_set_traps():
    game = game_with({"hand": ["Cat", "Snare", "Litter"], "items": ["Candle"]})
    play(game, "play 0 my0", "play 0", "play 0", "item 0", "power my4")
    assert [game.view(seat)["players"][0]["shown"] for seat in (0, 1)] == [["Cat", "Litter"]] * 2


def test_a_card_that_was_known_in_hand_is_not_listed_again():
    game = play(game_with({"hand": ["Echo Zap"]}), "play 0 them", "play 0 them")
    assert enemy_as_seen(game)["shown"] == ["Echo Zap"]


def test_only_the_latest_thirty_two_shown_cards_are_kept():
    game = play(game_with({"hand": ["Cat"], "shown": ["Ox", *["Runt"] * 31]}), "play 0 my0")
    assert enemy_as_seen(game)["shown"] == [*["Runt"] * 31, "Cat"]


def test_both_seats_are_told_how_many_of_its_holders_bells_each_card_has_been_held():
    game = play(game_with({"hand": ["Runt", "Ox"]}), *["bell"] * 4, "play 0 my0")
    assert [game.view(seat)["players"][0]["held"] for seat in (0, 1)] == [[2, 1, 0]] * 2
