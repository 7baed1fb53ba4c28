"""Nine Lives' invariants and secrets, written from the rules and not from the engine."""

from ninelives_env.engine.vocabulary import CardType

ITEMS = ["Magnet", "Candle", "Box", "Collar", "Feather"]
LIMITS = {"hand": 8, "traps": 3, "items": 3, "dig": 3, "deck": 64, "fallen": 64, "waiting_digs": 8}


def _check_player(player, cards, live):
    for zone, limit in LIMITS.items():
        assert len(player[zone]) <= limit
        assert None not in player[zone]
    assert live <= player["lives"] <= 25
    assert 0 <= player["max_purr"] <= 8
    assert player["purr"] >= 0
    assert len(set(player["dig"])) == len(player["dig"])
    assert not any(cards[name].token for name in player["deck"] + player["fallen"])
    for minion, part in zip(player["lanes"], player["parts"], strict=True):
        if minion:
            assert part is None
            assert 0 <= minion["attack"] <= 9999
            assert live <= minion["health"] <= minion["full_health"] <= 9999


def check_position(position, before, cards):
    for player, earlier in zip(position["players"], before["players"], strict=True):
        _check_player(player, cards, live=not position["result"])
        assert player["wake"] >= earlier["wake"]


def replace_secrets(position, seat, cards, chooser):
    mine, theirs = position["players"][seat], position["players"][1 - seat]
    names = [name for name in cards if not cards[name].token]
    traps = [name for name in names if cards[name].type == CardType.TRAP]
    chooser.shuffle(mine["deck"])
    theirs["deck"] = chooser.choices(names, k=len(theirs["deck"]))
    theirs["traps"] = chooser.choices(traps, k=len(theirs["traps"]))
    theirs["hand"] = [card if card["known"] else chooser.choice(names) for card in theirs["hand"]]
    options = ITEMS if theirs["dig_source"] == "items" else names
    theirs["dig"] = chooser.sample(options, len(theirs["dig"]))
    if position["phase"] in ("items", "mulligan"):
        theirs["items"] = chooser.sample(ITEMS, len(theirs["items"]))
