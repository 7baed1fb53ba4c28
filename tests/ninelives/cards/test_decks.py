from collections import Counter

import pytest

from ninelives_env import STARTER_DECKS, Batch, Game, load_cards
from support import pool_from

NAMES = ["Hiss", "Room 101", "9 Lives", "Cat #1", "Model X2", "Baker's Cat", "Барсик"]
CARDS = pool_from(
    "settings: {deck_size: 13}\ncards:\n"
    + "".join(f'- {{name: "{name}", type: spell, cost: 1}}\n' for name in NAMES)
    + "- {name: Spanner, class: robo, type: spell, cost: 1}"
)
COUNTS = dict.fromkeys(NAMES, 2) | {"Hiss": 1}


def listing(line="{count} {name}", head="class: moon\n"):
    return head + "".join(line.format(name=n, count=c) + "\n" for n, c in COUNTS.items())


def cards_of(player):
    return Counter(player["deck"] + [c["card"] for c in player["hand"] if c["card"] != "Yarn Ball"])


def deal(tmp_path, text):
    path = tmp_path / "my deck.txt"
    path.write_bytes(text.encode())
    return Game(decks=(path, str(path)), cards=CARDS, seed=0).position()


@pytest.mark.parametrize(
    "text",
    [
        *map(
            listing, ["{count}x {name}", "{count} X {name}", "{name} x{count}", "{count}\t{name}"]
        ),
        *map(
            listing,
            ["{name} ({count})", "{name};{count}", "{count},{name},", "{name} \u00d7{count}"],
        ),
        listing("  {count}   {name}  # why not\n"),
        listing(head="My best deck\n\n# for Tuesday\nClass: MOON # shiny\n"),
        listing(head="class: moon\n2026 champion\n"),
        listing(head="") + "class=moon",
        *map(listing, ['{count},"{name}"', '"{name}";"{count}"', "{count}.0,{name}"]),
        *map(listing, ["{count},0;{name}", "{name}\t{count}.00", "\u200f{count} {name}\u200f"]),
        *map(listing, ["- {count}x {name}", "{count} {name} (NL1) 23", "{count}x (1) {name}"]),
        *(
            listing().replace("2 9 Lives", f"{heading}\n2 9 Lives")
            for heading in ("Spells (10)", "Traps (2)", "10 Neutral cards", "Late:", "== Moon ==")
        ),
        *(
            listing().replace("2 9 Lives", f"{heading}\n2 9 Lives")
            for heading in ("Early game", "Removal (2)", "Заклинания (10)", "1 Mana")
        ),
        *map(listing, ["{name}: {count}", "{count} - {name}", "{name} - {count}"]),
        *map(listing, ["x{count} {name}", "| {count} | {name} |", "{count} {name} // why not"]),
        listing(head="2 Fast 2 Furious\nclass: moon\n"),
        listing("# {count}x (1) {name}", "### Mine\n# Class: Moon\n# Format: Wild\n#\n")
        + "#\nAAECAR8GxwPJBLsFmQfZB/gIDI0B2AGoArUDhwSSBe0G6wfbCe0JgQr+DAA=\n# To use this deck",
        listing() + "# 2x (1) Spanner\n# class: robo",
        listing(head="Class act\nclass: moon\n"),
        listing("7;{name};{count},0E+00;ok", "class: moon\nID;Card Name;Qty;Notes\n8;Spanner;0\n"),
        listing("{count},{name},ok", "Qty,Name,Notes\n") + "class,moon,",
        listing().upper(),
        listing().replace("\n", "\r\n"),
        listing().replace("\n", "\r"),
        listing().replace("'", "\u2019").replace(" ", "\u00a0"),
        "\ufeff" + listing(),
        "class: moon\n" + "\n".join(reversed(list(Counter(COUNTS).elements()))),
    ],
)
def test_a_deck_as_people_paste_it_reads_like_a_clean_one(tmp_path, text):
    position = deal(tmp_path, text)
    assert position == deal(tmp_path, listing())
    assert cards_of(position["players"][0]) == COUNTS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (listing().replace("Room 101", "Rom 101"), "line 3: unknown card 'Rom 101'.*'Room 101'"),
        (listing().replace("1 Hiss", "His"), "line 2: .*unknown card 'His'.*'Hiss'"),
        (listing(head="class: moon\n2 Hisss\n"), "line 2: .*unknown card 'Hisss'"),
        (listing().replace("1 Hiss", "1 Qwerty"), "line 2: unknown card 'Qwerty'[^\n]*$"),
        (listing() + "Qwerty x1", "line 9: unknown card 'Qwerty'[^\n]*$"),
        (listing().replace("2 9 Lives", "Qwerty"), "11 cards.*line 4 names no card"),
        (listing().replace("moon", "mon"), "line 1: class: .*nearest is 'moon'"),
        (listing(head=""), "class: expected one line"),
        (listing() + "class: yard", "class: expected one line"),
        (listing() + "Room 101", "line 9: 3 copies of 'Room 101', and the limit is 2"),
        (listing().replace("Hiss", "Spanner"), "line 2: 'Spanner' is a robo card"),
        (listing().replace("Hiss", "Kitten"), "line 2: 'Kitten' is a token"),
        (listing().replace("1 Hiss\n", ""), "12 cards, and a deck has 13"),
        (listing().replace("1 Hiss", "999999999 Hiss"), "line 2: 999999999 copies"),
        pytest.param(listing() + "#" * 100_000, "larger than the limit", id="large"),
        pytest.param(listing() + "x 1#" * 20_000, "line 9: ", id="long line"),
    ],
)
def test_a_bad_deck_is_named_with_its_file_and_line(tmp_path, text, message):
    with pytest.raises(ValueError, match=f"my deck.txt: {message}"):
        deal(tmp_path, text)


@pytest.mark.parametrize("line", ["{count} {name}", "{name} x{count}", "# {count}x (1) {name}"])
@pytest.mark.parametrize(("name", "typed"), [("Hiss", "Hisss"), ("Model X2", "Modle X2")])
def test_one_misspelt_card_gives_one_error(tmp_path, line, name, typed):
    with pytest.raises(ValueError, match=f"'{typed}'; the nearest is '{name}'") as error:
        deal(tmp_path, listing(line, "My best deck\nclass: moon\n").replace(name, typed))
    assert len(str(error.value).splitlines()) == 1


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        (("yard_swarn", "moon"), "nearest is 'yard_swarm'"),
        ("yard", "two seats"),
        (("yard",), "two seats"),
        (("yard", 3), "a deck's name"),
        (("yard", []), "empty"),
    ],
)
def test_a_bad_decks_argument_says_what_was_expected(decks, message):
    with pytest.raises(ValueError, match=f"decks: .*{message}"):
        Game(decks=decks)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_a_deck_is_read_in_the_encoding_that_windows_saved(tmp_path, encoding):
    path = tmp_path / "saved.txt"
    path.write_bytes(listing(head="Моя лучшая колода\nclass: moon\n").encode(encoding))
    assert Game(decks=(path, path), cards=CARDS, seed=0).position() == deal(tmp_path, listing())


def test_random_decks_are_legal_and_use_every_card_and_class():
    pool, batch, used = load_cards(), Batch(100, seed=0), set()
    for index in range(len(batch)):
        for player in batch.game(index).position()["players"]:
            deck = cards_of(player)
            assert deck.total() == 30
            assert max(deck.values()) <= 2
            assert {pool[name].card_class.name.lower() for name in deck} <= {
                "neutral",
                player["class"],
            }
            used |= set(deck)
    assert used == {name for name in pool if not pool[name].token}


def test_a_list_of_decks_is_drawn_from():
    batch = Batch(200, seed=0, decks=("starter", ["moon_hunt", "robo_workshop"]))
    players = [batch.game(index).position()["players"] for index in range(len(batch))]
    counts = [len({frozenset(cards_of(pair[seat])) for pair in players}) for seat in (0, 1)]
    assert counts == [len(STARTER_DECKS), 2]
