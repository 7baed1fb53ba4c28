"""What the JavaScript client's compiled core is asked to do, with what Python makes of the same."""

import hashlib
import json
import random
import shutil
from contextlib import suppress
from functools import cache

import numpy as np
import safetensors.numpy

from commands import ROOT
from js_jobs import RARE_VIEW, views_of_other_games, with_gaps
from js_lenient import lenient_jobs
from ninelives_agents.apps.commands.cards import card_table
from ninelives_agents.bots.registry import split_options
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.policy.manifest import LOOKAHEAD_FILE, WEIGHTS_FILE
from ninelives_env import STARTER_DECKS, Game, load_cards
from ninelives_env.positions.reader import read_view
from overruling import OVERRULING_VIEWS, POOL
from recorded_views import BAD_VIEWS, minimal, small_view
from support import pool_from
from wider_cards import GENRE, ODD, WIDER, moments, rare_views

SEED = 2**40 + 5
FIXTURES = ROOT / "tests/fixtures"
BRIEF = pool_from("settings: {max_turns: 9, timer_counts: all_turns}", builtin=True)
# Each pool with its number of games, and of those in which every view is compared.
POOLS = {
    "built-in": (load_cards(), 500, 4),
    "genre": (GENRE, 500, 6),
    "wider": (WIDER, 4, 4),
    "odd": (ODD, 4, 4),
    "brief": (BRIEF, 2, 2),
    "stored": (WIDER, 4, 1),
}


def table_of(pool):
    return json.loads(card_table("ninelives", pool))


def _options(pool, chooser):
    """For JavaScript, and for Python."""
    names = [None, "yard", "random"]
    if pool == load_cards():
        names += ["Moon", "starter", "held_out_lists", *STARTER_DECKS]
    seed = chooser.getrandbits(chooser.choice([8, 53]))
    decks, first = chooser.choices(names, k=2), chooser.choice([None, 0, 1])
    rules = chooser.choice([None, None, [], ["lantern", "draught"]])
    options = {"seed": seed, "decks": list(decks), "yardRules": rules, "first": first}
    if pool == load_cards() and chooser.random() < 0.2:
        cards = [card.name for card in chooser.sample(pool.deck_cards(4), 15)] * 2
        options["decks"][0] = {"class": "moon", "cards": cards}
        decks[0] = "\n".join(["class: moon", *cards])
    return options, Game(decks, rules, pool, seed, first)


def played(pool, chooser, viewed):
    """A random game, as a job and as its result."""
    (options, game), moves, lines, views = _options(pool, chooser), [], [], []
    while not game.over:
        legal = game.legal_moves()
        lines.append(f"{game.turn} {game.to_move} {','.join(legal)}")
        views += [game.view(0), game.view(1)] if viewed else []
        moves.append(chooser.choice(legal))
        game.play(moves[-1])
    return {"options": options, "moves": moves, "viewed": viewed}, {
        "legal": list(hashlib.sha256("\n".join(lines).encode()).digest()),
        "views": [*views, game.view(0), game.view(1)],
        "end": [game.over, game.winner, game.truncated],
    }


@cache
def games(name):
    (pool, count, viewed), chooser = POOLS[name], random.Random(1)
    return [played(pool, chooser, number < viewed) for number in range(count)]


def _is_possible(view, pool):
    """A gap can leave a dig's filter without its dig."""
    with suppress(ValueError):
        return bool(read_view(view, pool))
    return False


def _foreign_views(pool):
    """Whole, with the fewest keys, and in between, so that auras are worked out or overruled."""
    chooser = random.Random(2)
    views = [game.view(game.to_move) for seed in range(2) for game, _ in moments(pool, seed)]
    forms = [dict, minimal, lambda view: with_gaps(view, chooser)]
    sample = [view for view in chooser.sample(views, 60) if not view["choice"]]
    asking = [view for view in views if view["choice"]][:10]
    formed = [form(view) for view in sample for form in forms]
    return [view for view in formed if _is_possible(view, pool)] + asking + rare_views(pool)


@cache
def views():
    """Pairs of a pool and its views, by name."""
    overruling = [view for view, _ in OVERRULING_VIEWS.values()]
    return {
        **{f"views of {name}": (p, _foreign_views(p)) for name, (p, *_) in list(POOLS.items())[:4]},
        "views of other games": (POOL, [RARE_VIEW, *overruling, *views_of_other_games()]),
    }


_MOON = [card.name for card in load_cards().deck_cards(4)[-15:]] * 2
# How each error must start.
BAD_OPTIONS = {
    "seed: expected a whole number from 0 up, not -1": {"seed": -1},
    "seed: expected a whole number from 0 up, not 0.5": {"seed": 0.5},
    'seed: expected a whole number from 0 up, not "7"': {"seed": "7"},
    'options: unknown field "sead"': {"sead": 1},
    "options.first: expected": {"first": 2},
    "options.yardRules[0]: expected one of lantern": {"yardRules": ["rain"]},
    "options.decks: expected one for each": {"decks": ["moon"]},
    "options.decks[1]: expected one of": {"decks": ["moon", "constructor"]},
    **{
        f"options.decks[0].{message}": {"decks": [{"class": hero, "cards": cards}, None]}
        for message, hero, cards in [
            ("cards: 29 cards, and a deck has 30", "moon", _MOON[1:]),
            ('cards[0]: unknown card "Kiten"', "moon", ["Kiten", *_MOON[1:]]),
            ('cards[0]: "Ghost" is not for a moon deck', "moon", ["Ghost", *_MOON[1:]]),
            (f'cards[0]: "{_MOON[-1]}" is not for a yard deck', "yard", _MOON[::-1]),
            (f'cards[0]: "{_MOON[1]}" has more than 2', "moon", [_MOON[1], *_MOON[1:]]),
        ]
    },
}
BAD_MOVES = {
    '"bell" is illegal: a key item must be taken first, with `dig`': " BELL ",
    'unknown move "jump"': "jump",
    "unknown move 3": 3,
}


def bad_tables():
    table = table_of(WIDER)
    compiled = table["compiled"]
    edited = compiled | {"pool": compiled["pool"] | {"lanes": 9}}
    shipped = json.loads((ROOT / "checkpoints/hard/cards.json").read_text("utf-8"))
    return {
        "expected the content of a card table": "cards.json",
        "holds no compiled cards": shipped,
        "compiled.format: is 2, and": table | {"compiled": compiled | {"format": 2}},
        "compiled: damaged or edited": table | {"compiled": edited},
        "names: are not those": table | {key: table[key][:-1] for key in ("names", "table")},
    }


@cache
def decisions():
    """By name: a bot, its pool, and views with a choice of moves."""

    def of(pool, count):
        seen = [game.view(game.to_move) for seed in range(9) for game, _ in moments(pool, seed)]
        return pool, random.Random(4).sample([v for v in seen if v["legal_moves"][1:]], count)

    return {
        "lookahead": ("lookahead", *of(load_cards(), 200)),
        "lookahead on genre": ("lookahead", *of(GENRE, 100)),
        "master": ("master", *of(load_cards(), 15)),
        "styled master": ("master@style=trickster", *of(load_cards(), 5)),
        "styled": ("lookahead@style=control", *of(load_cards(), 30)),
        "rated": ("lookahead@rating=333.5@style=rush", *of(load_cards(), 30)),
        "rated as a tier": ("lookahead@rating=Easy", *of(load_cards(), 30)),
    }


def _replace_weights(folder, content):
    """With a hash to match, as a faulty tool would leave it."""
    (folder / WEIGHTS_FILE).write_bytes(content)
    _edit_manifest(folder, sha256={WEIGHTS_FILE: hashlib.sha256(content).hexdigest()})


def _edit_manifest(folder, file=LOOKAHEAD_FILE, **keys):
    path = folder / file
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def _edit_weights(folder, **tensors):
    _replace_weights(folder, safetensors.numpy.save(read_weights(folder)[1] | tensors))


# How each error must start, and the damage that causes it.
BAD_FOLDERS = {
    "lookahead.json: cannot be read": lambda f: (f / LOOKAHEAD_FILE).unlink(),
    "lookahead.json: format: is 99, and": lambda f: _edit_manifest(f, format=99),
    "lookahead.json: game: ": lambda f: _edit_manifest(f, game="ninetales"),
    "ratings.json: sha256: it rates other": lambda f: _edit_manifest(f, "ratings.json", sha256=""),
    "ratings.json: styles.plain: expected": lambda f: _edit_manifest(f, "ratings.json", styles={}),
    "weights.safetensors: damaged or replaced": lambda f: (f / WEIGHTS_FILE).write_bytes(b""),
    "weights.safetensors: damaged: it has no header": lambda f: _replace_weights(f, b"text"),
    "weights.safetensors: sharpness: expected float32": lambda f: _edit_weights(
        f, sharpness=np.ones(2, np.float32)
    ),
    "weights.safetensors: sharpness: expected finite": lambda f: _edit_weights(
        f, sharpness=np.float32([np.nan])
    ),
}
# Those that only a client with the rules can see.
IMPOSSIBLE_VIEWS = [
    ("view.choice", small_view(choice={"lane": 0})),
    ("view.players[1].grants[0]", small_view(theirs={"grants": [{"card": "Kitten"}]})),
]


def _bot_jobs(project):
    def job(views, kind="advice", folder="bot", **options):
        return {"kind": kind, "folder": folder, "options": options, "views": views}

    jobs = lenient_jobs(job([], seed=0))
    for name, (pool, its_views) in views().items():
        jobs[name] = job(its_views, "inputs", cards=table_of(pool))
    for name, (bot, pool, its_views) in decisions().items():
        cards = None if pool == load_cards() else table_of(pool)
        bare, options = split_options(bot)
        jobs[name] = job(its_views, master=bare == "master", seed=SEED, cards=cards, **options)
    for number, (message, damage) in enumerate(BAD_FOLDERS.items()):
        damage(shutil.copytree(project / "bot", project / f"bad{number}"))
        jobs[message] = job([], folder=f"bad{number}", rating=0)
    jobs["bad rating"], jobs["bad style"] = job([], rating=9000), job([], style="rash")
    jobs["bad option"] = job([], mastre=True)
    return jobs | {"bad views": job([view for _, view in BAD_VIEWS + IMPOSSIBLE_VIEWS])}


def all_jobs(project):
    jobs = {}
    for name, (pool, *_) in POOLS.items():
        cards = None if name == "built-in" else table_of(pool)
        jobs[name] = {"kind": "games", "cards": cards, "games": [job for job, _ in games(name)]}
    jobs["stored"]["cards"] = json.loads((FIXTURES / "card_table_v1.json").read_text("utf-8"))
    for message, table in bad_tables().items():
        jobs[message] = {"kind": "games", "cards": table, "games": []}
    bad = {"options": list(BAD_OPTIONS.values()), "moves": list(BAD_MOVES.values())}
    return jobs | _bot_jobs(project) | {"misuse": {"kind": "misuse", **bad}}
