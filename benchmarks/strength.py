"""The look-ahead bots against `scripted`, by time a move and by training time, as a plot.

python train.py experiment=lookahead run_dir=runs/lookahead
python benchmarks/strength.py runs/lookahead

A match that strength.json holds is not played again. Delete that file to start afresh.
"""

import argparse
import json
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch

import ninelives_env
from ninelives_agents import load_bot
from ninelives_agents.core.files import json_bytes
from ninelives_agents.core.reports.plots import HIGH, LOW, PLAIN, svg_of
from ninelives_agents.evaluation.suite import load_suite
from ninelives_agents.matches.match import LocalPlayer, play_match
from ninelives_agents.ninelives.lookahead.efforts import POLICY_ALONE, QUICK
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.training.model import LookaheadModel
from ninelives_agents.policy.manifest import policy_folder
from ninelives_agents.training.checkpoint import SNAPSHOT_FOLDER

RESULTS = Path(__file__).with_suffix(".json")
IMAGES = Path(__file__).parents[1] / "docs/images"
SEED = 2612
SUITE = load_suite("standard", "ninelives")
BASELINE = "scripted"  # which never changes
OTHERS = {"greedy": 600, "mcts": 200, "expert": 1000}
_FIRST_SNAPSHOT = 80_000  # decisions

Entry = tuple[str, Callable[[], Any], int, dict[str, float]]  # name, bot, games, other figures


class Timed(LocalPlayer):
    """Processor time, for the moves that are not forced."""

    seconds, moves = 0.0, 0

    def choose(self, batch: Any, games: np.ndarray) -> np.ndarray:
        started = time.process_time()
        actions = super().choose(batch, games)
        self.seconds += time.process_time() - started
        self.moves += len(games)
        return actions


def against_baseline(bot: Any, games: int) -> dict[str, Any]:
    deals = {"cards": SUITE.cards, "decks": SUITE.decks("held_out"), "skip_forced": True}
    baseline = load_bot(BASELINE, 0, SUITE.cards)
    play_match(bot, baseline, ninelives_env, 1, 0, **deals)  # loads the kernels
    player, before = Timed(bot), outlook()["evaluations"][0]
    summary = play_match(player, baseline, ninelives_env, games // 2, SEED, **deals).summary()
    return summary | {
        "milliseconds": 1000 * player.seconds / player.moves,
        "evaluations_a_second": int((outlook()["evaluations"][0] - before) / player.seconds),
    }


def entries(run_dir: Path) -> Iterator[Entry]:
    named = partial(load_bot, seed=0, cards=SUITE.cards)
    manifest, weights = read_weights(policy_folder("lookahead"))
    yield "policy alone", partial(Player, weights, POLICY_ALONE, 0, SUITE.cards), 1000, {}
    yield "beam alone", partial(named, "lookahead@rollouts=0"), 1000, {}
    yield (
        "lookahead",
        partial(named, "lookahead"),
        1000,
        {"decisions": manifest.training["decisions"]},
    )
    yield "master", partial(named, "master"), 200, {}
    paths = sorted((run_dir / SNAPSHOT_FOLDER).iterdir(), key=lambda path: int(path.stem))
    for path in [path for path in paths if int(path.stem) >= _FIRST_SNAPSHOT][::2]:
        model = LookaheadModel()
        model.load_state_dict(safetensors.torch.load_file(path))
        bot = partial(Player, model.arrays(), QUICK, 0, SUITE.cards)
        yield f"snapshot {path.stem}", bot, 600, {"decisions": int(path.stem)}
    for name, games in OTHERS.items():
        yield name, partial(named, name), games, {}


def draw_points(axes: Any, results: list[dict[str, Any]], key: str, **style: Any) -> None:
    x, score = np.array([[each[key], 100 * each["score"]] for each in results]).T
    bounds = 100 * np.array([each["interval"] for each in results]).T
    axes.errorbar(x, score, abs(bounds - score), marker="o", markersize=4, **style)
    axes.set(xscale="log", ylabel=f"score against {BASELINE}, %")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(color="#e8e8e8")


def draw_by_move(results: dict[str, Any], axes: Any) -> None:
    ours = ["policy alone", "beam alone", "lookahead", "master"]
    draw_points(axes, [results[name] for name in ours], "milliseconds", color=HIGH)
    draw_points(axes, [results[n] for n in OTHERS], "milliseconds", color=LOW, linestyle="")
    for name in (*ours, *OTHERS):
        place = results[name]["milliseconds"], 100 * results[name]["score"]
        axes.annotate(name, place, (6, -10), textcoords="offset points")
    axes.axhline(50, color=PLAIN, linewidth=0.8, linestyle=":")
    axes.set_xlabel("milliseconds a move")
    axes.margins(x=0.12)


def draw_by_training(results: dict[str, Any], axes: Any) -> None:
    points = sorted((r for r in results.values() if "minutes" in r), key=lambda r: r["minutes"])
    draw_points(axes, points, "minutes", color=HIGH)
    for name, score in (BASELINE, 0.5), ("mcts", results["mcts"]["score"]):
        axes.axhline(100 * score, color=LOW, linewidth=0.8, linestyle=":")
        axes.annotate(name, (points[0]["minutes"], 100 * score), (0, 3), textcoords="offset points")
    axes.set_xlabel("minutes of training")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run_dir", type=Path, help="the run that made `lookahead`")
    run_dir = parser.parse_args().run_dir
    warnings.filterwarnings("ignore", ".*trained on other cards")
    cost = read_weights(run_dir / "policy")[0].training
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for name, make, games, figures in entries(run_dir):
        if name not in results:
            if "decisions" in figures:
                figures["minutes"] = figures["decisions"] / cost["decisions"] * cost["seconds"] / 60
            results[name] = against_baseline(make(), games) | figures
            RESULTS.write_bytes(json_bytes(results))
        print(name, results[name], flush=True)
    for name, draw in ("by_move", draw_by_move), ("by_training", draw_by_training):
        svg = svg_of(partial(draw, results), (5, 3.2), name)
        (IMAGES / f"strength_{name}.svg").write_text(svg)


if __name__ == "__main__":
    main()
