"""Views from random games, in full and as another engine would write them."""

import copy

from random_play import random_states

_VIEW_KEYS = "turn active light yard_rules seat legal_moves threat winning_blow turn_seconds"
_PLAYER_KEYS = "class lives purr max_purr power_used wake fatigue deck parts traps items fallen dig"
_ENTRY_KEYS = {"hand": "card charge twin", "lanes": "card attack health asleep keywords"}


def movers_views(seeds, cards=None):
    return [
        game.view(game.to_move)
        for seed in seeds
        for game, _ in random_states(seed, cards)
        if not game.over
    ]


def _only(keys, data):
    return data and {key: data[key] for key in keys.split()}


def minimal(view):
    """With none of the optional keys."""
    players = [
        _only(_PLAYER_KEYS, player)
        | {key: [_only(keys, entry) for entry in player[key]] for key, keys in _ENTRY_KEYS.items()}
        for player in view["players"]
    ]
    return _only(_VIEW_KEYS, view) | {"players": players}


def _slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, (dict, list)):
            yield from _slots(value)


def damaged(view, chooser):
    """Changes it in place, in one to three places."""
    oddities = [None, True, -1, 0, 1, 4, 60, 9999, 2**70, 1e308, "", "\0", "Magnet", [], {}, [None]]
    for _ in range(chooser.randint(1, 3)):
        (holder, key), (donor, donors_key) = chooser.sample(list(_slots(view)), 2)
        holder[key] = copy.deepcopy(chooser.choice([*oddities, *[donor[donors_key]] * 8]))
        if chooser.random() < 0.3:
            del holder[key]
    return view


def small_view(mine=None, theirs=None, **keys):
    """Seat 0 to move, with cards that every pool has."""
    players = [
        {"class": "moon", "purr": 2, "lanes": ["Kitten"], "deck": ["Ghost"]} | (mine or {}),
        {"class": "yard", "hand": [None], "lanes": [None, "Kitten"], "deck": [None]}
        | (theirs or {}),
    ]
    moves = ["power my0", "power their1", "power me", "power them", "bell"]
    return {"turn": 3, "seat": 0, "players": players, "legal_moves": moves} | keys


# Views that both the service and the JavaScript client refuse, with the field that they name.
BAD_VIEWS = [
    ("view", None),
    ("view", [1]),
    ("view", small_view(tunr=3)),
    ("view.version", small_view(version=99)),
    ("view.seat", small_view(seat=None)),
    ("view.seat", small_view(seat=2)),
    ("view.seat", small_view(active=1)),
    ("view.phase", small_view(phase="over", result="draw")),
    ("view.turn", small_view(phase="mulligan")),
    ("view.light", small_view(light=5)),
    ("view.yard_rules[0]", small_view(yard_rules=["rain"])),
    ("view.players", small_view(players=None)),
    ("view.choice", small_view(choice={"lane": 3})),
    ("view.choice", small_view(choice={})),
    ("view.choice.option", small_view(choice={"lane": 0, "option": 3})),
    ("view.players[0].armour", small_view({"armour": -1})),
    ("view.players[0].keywords[0]", small_view({"keywords": ["rush"]})),
    ("view.players[0].grants[0]", small_view({"grants": [{}]})),
    ("view.players[0].modifiers", small_view({"modifiers": {"luck": 1}})),
    ("view.players[0].died[0]", small_view({"died": ["Kiten"]})),
    ("view.legal_moves", small_view(legal_moves=[])),
    ("view.legal_moves[1]", small_view(legal_moves=["bell", "jump"])),
    ("view.players[0].class", small_view({"class": "dog"})),
    ("view.players[0].lives", small_view({"lives": 10_000})),
    ("view.players[1].lives", small_view(theirs={"lives": 0})),
    ("view.players[0].purr", small_view({"purr": -1})),
    ("view.players[0].purr", small_view({"purr": 1.5})),
    ("view.players[0].max_purr", small_view({"max_purr": 10_000})),
    ("view.yard_rules", small_view(yard_rules=["lantern"] * 33)),
    (
        "view.players[0].lanes[0].keywords",
        small_view({"lanes": [{"card": "Kitten", "keywords": ["rush"] * 33}]}),
    ),
    ("view.players[0].hand", small_view({"hand": ["Kitten"] * 9})),
    ("view.players[0].hand", small_view({"hand": "Kitten"})),
    ("view.players[0].hand[0]", small_view({"hand": [None]})),
    ("view.players[0].hand[1]", small_view({"hand": ["Kitten", "Kiten"]})),
    ("view.players[0].lanes[0]", small_view({"lanes": ["Yarn Ball"]})),
    ("view.players[0].lanes[0].health", small_view({"lanes": [{"card": "Kitten", "health": 0}]})),
    ("view.players[0].traps[0]", small_view({"traps": ["Kitten"]})),
    ("view.players[0].items[0]", small_view({"items": ["Kitten"]})),
    ("view.players[1].deck[0]", small_view(theirs={"deck": ["Kitten"]})),
]
