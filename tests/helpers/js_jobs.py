"""What the JavaScript client is asked to do: bot folders, each with its views."""

import hashlib
import json
import random
import shutil
from functools import cache
from unittest.mock import patch

import numpy as np
import onnx

from commands import ROOT
from js_lenient import lenient_jobs
from ninelives_agents.apps.commands import cards as cards_command
from ninelives_env import LAYOUTS, load_campaign, load_cards
from ninelives_env.campaigns.loader import CAMPAIGNS
from outside_tools import example
from overruling import OVERRULING_VIEWS, POOL
from random_play import random_pool
from recorded_views import BAD_VIEWS, minimal, movers_views, small_view
from wider_cards import GENRE, ODD, WIDER, moments, rare_views

LAYOUT = LAYOUTS[-1]
DRAWS = 200
WINNING_VIEW = small_view(theirs={"lives": 1}, winning_blow=True)
RARE_VIEW = small_view(
    {"fatigue": 2, "light_held": True, "waiting_digs": ["fallen"], "items": ["Wind-up Mouse"]},
    {"last_spell": {"card": "YARN  ball", "twin": True}, "hand": ["Wind-up Mouse", None]},
)
SHIPPED = sorted(path.parent for path in ROOT.glob("checkpoints/*/manifest.json"))


def _edit_manifest(folder, **keys):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def _replace(folder, name, content):
    """With a hash to match, as a faulty tool would leave it."""
    (folder / name).write_bytes(content)
    hashes = json.loads((folder / "manifest.json").read_text())["sha256"]
    _edit_manifest(folder, sha256=hashes | {name: hashlib.sha256(content).hexdigest()})


def _halve(folder, name):
    content = (folder / name).read_bytes()
    (folder / name).write_bytes(content[: len(content) // 2])


def _check_out_on_windows(folder):
    for path in folder.glob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def _edit_cards(folder, **keys):
    cards = json.loads((folder / "cards.json").read_text("utf-8"))
    _replace(folder, "cards.json", json.dumps(cards | keys).encode())


def _widen(folder):
    """Make the policy take all of today's fields, so that each is compared, whatever it reads."""
    model = onnx.load(folder / "policy.onnx")
    graph = model.graph
    (width,) = [i.type.tensor_type.shape.dim[1] for i in graph.input if i.name == "observation"]
    for node in graph.node:
        node.input[:] = ["narrowed" if name == "observation" else name for name in node.input]
    graph.initializer.append(onnx.numpy_helper.from_array(np.arange(width.dim_value), "kept"))
    graph.node.insert(
        0, onnx.helper.make_node("Gather", ["observation", "kept"], ["narrowed"], axis=1)
    )
    width.dim_value = len(LAYOUT.fields)
    _replace(folder, "policy.onnx", model.SerializeToString())
    _edit_manifest(folder, observation_fields=LAYOUT.fields, play="best", takes_winning_blow=False)


# What the error must say, and the damage that causes it.
BAD_FOLDERS = {
    "manifest.json: cannot be read": lambda f: (f / "manifest.json").unlink(),
    "manifest.json: not valid JSON": lambda f: _halve(f, "manifest.json"),
    "manifest.json: expected a JSON object": lambda f: (f / "manifest.json").write_text("null"),
    "manifest.json: format: is 2, .* upgrade": lambda f: _edit_manifest(f, format=2),
    "manifest.json: game: ": lambda f: _edit_manifest(f, game="ninetales"),
    "manifest.json: play: .* upgrade": lambda f: _edit_manifest(f, play="bluff"),
    "manifest.json: moves: ": lambda f: _edit_manifest(f, moves=None),
    'manifest.json: observation_fields: "mood" .* upgrade': lambda f: _edit_manifest(
        f, observation_fields=[*LAYOUT.fields, "mood"]
    ),
    "policy.onnx: cannot be read": lambda f: (f / "policy.onnx").unlink(),
    "policy.onnx: damaged": lambda f: _halve(f, "policy.onnx"),
    "policy.onnx: onnxruntime-web cannot run it": lambda f: _replace(f, "policy.onnx", b"text"),
    "cards.json: damaged": lambda f: _halve(f, "cards.json"),
    "cards.json: settings.lives: ": lambda f: _edit_cards(f, settings={"lives": "many"}),
    "cards.json: table: ": lambda f: _replace(f, "cards.json", b'{"names": [""], "table": [[1]]}'),
}


def with_gaps(view, chooser):
    """Bare names and missing keys, so that the defaults are compared too."""

    def thinned(data, needed):
        kept = data and {k: v for k, v in data.items() if k in needed or chooser.random() < 0.5}
        return kept["card"] if kept and len(kept) == 1 and "card" in kept else kept

    players = [
        thinned(player, ["class", "dig"])
        | {key: [thinned(entry, ["card"]) for entry in player[key]] for key in ("hand", "lanes")}
        for player in view["players"]
    ]
    return thinned(view, ["seat", "active", "turn", "legal_moves"]) | {"players": players}


def _has_aura(view, pool):
    minions = [minion for player in view["players"] for minion in player["lanes"] if minion]
    return any(pool.table[0]["cards"][pool.row(minion["card"])]["standing"] for minion in minions)


def _sample(pool, count):
    """Whole views, minimal ones and some in between. A view with an aura needs its keys."""
    chooser, views = random.Random(count), []
    while len(views) < 3 * count:
        views += movers_views([len(views)], pool)
    openings = [view for view in views if view["turn"] == 0][:8]
    views = openings + chooser.sample(views, count - 2 * len(openings) - 1)
    forms = [dict, dict, minimal, lambda view: with_gaps(view, chooser)]
    return [RARE_VIEW, *map(minimal, openings)] + [
        view if _has_aura(view, pool) else chooser.choice(forms)(view) for view in views
    ]


def _wider_sample(pool, count):
    """Each view with a choice, and others of which some are minimal."""
    views = [game.view(game.to_move) for seed in range(4) for game, _ in moments(pool, seed)]
    asking = [view for view in views if view["choice"]][: count // 2] + rare_views(pool)
    others = random.Random(count).sample(views, count - len(asking))
    return asking + [
        view if n % 3 or _has_aura(view, pool) else minimal(view) for n, view in enumerate(others)
    ]


@cache
def recorded():
    """1,300 views, as pairs of a pool and its views."""
    pools = {load_cards(): 400} | {random_pool(seed): 100 for seed in range(6)}
    samples = [(pool, _sample(pool, count)) for pool, count in pools.items()]
    samples += [(pool, _wider_sample(pool, 100)) for pool in (WIDER, ODD, GENRE)]
    return {f"pool {n}": sample for n, sample in enumerate(samples)}


def _exported(pool, folder):
    """The table that `ninelives cards export` writes."""
    source, table = folder / "pool.yaml", folder / "table.json"
    source.write_text(pool.json, "utf-8")
    with patch("sys.argv", ["cards", "export", str(table), str(source), "--no-builtin", "--force"]):
        cards_command.main()
    return json.loads(table.read_text("utf-8"))


def views_of_other_games():
    """With numbers that our rules would not give, or that only a campaign's boss has."""
    views = [view for view, _ in OVERRULING_VIEWS.values()]
    views = [view for view in views if "aura_attack" in view["players"][0]["lanes"][0]]
    for encounter in (one for name in CAMPAIGNS for one in load_campaign(name).encounters):
        game = encounter.game(0)
        while game.turn < 3:
            game.play(game.legal_moves()[-1])
        views.append(game.view(game.to_move))
    most = dict.fromkeys(("lives", "purr", "max_purr", "wake", "fatigue"), 9999)
    return [*views, small_view(most, most)]


def write_jobs(project):
    def job(name, views, change=None, source=ROOT / "checkpoints/default"):
        folder = shutil.copytree(source, project / "bots" / name)
        if change:
            change(folder)
        return {"folder": f"bots/{name}", "views": views}

    def weaken(folder):
        _edit_manifest(folder, play="sample", takes_winning_blow=True)

    wide, jobs = job("wide", [], _widen), {}
    for name, (pool, views) in recorded().items():
        jobs[name] = wide | {"cards": _exported(pool, project), "views": views}
    jobs["bad views"] = wide | {"views": [view for _, view in BAD_VIEWS]}
    jobs["winning"] = wide | {"views": [WINNING_VIEW]}
    jobs["weak and winning"] = job("weak", [WINNING_VIEW], weaken)
    opening = small_view({"hand": ["Kitten"] * 3, "deck": ["Kitten"] * 9}, turn=0)
    opening["legal_moves"] = ["mulligan 0", "mulligan 1", "mulligan 2"]
    jobs["draws"] = jobs["weak and winning"] | {"views": [opening] * DRAWS}
    for number, (message, damage) in enumerate(BAD_FOLDERS.items()):
        jobs[message] = job(f"bad{number}", [], damage)
    for folder in SHIPPED:
        golden = json.loads((folder / "golden.json").read_text("utf-8"))
        jobs[folder.name] = job(folder.name, golden.get("views", []), source=folder)
    jobs["crlf"] = job("crlf", [RARE_VIEW], _check_out_on_windows)
    jobs["other games"] = job("other", views_of_other_games(), source=ROOT / "checkpoints/hard")
    jobs["other games"]["cards"] = _exported(POOL, project)
    jobs |= lenient_jobs({"folder": "bots/hard"})
    oldest = ROOT / "tests/fixtures/run_v1/policy"
    jobs["oldest"] = job("oldest", [json.loads(example("json"))], source=oldest)
    (project / "jobs.json").write_text(json.dumps(jobs))
