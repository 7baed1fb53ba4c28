"""Exact exploitability in `mini` as our learners and OpenSpiel's go on, as a plot.

python -m benchmarks.mini

A part that mini.json holds is not run again. Delete that file to start afresh.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel

from ninelives_agents.core.files import json_bytes
from ninelives_agents.core.machine import versions
from ninelives_agents.core.reports.plots import HIGH, LOW, PLAIN, svg_of
from ninelives_env.solving.sequence_form import SequenceForm
from ninelives_env.solving.spiel import history_of
from ninelives_env.solving.tree import tree_of
from ninelives_env.spiel import NAME

RESULTS = Path(__file__).with_suffix(".json")
IMAGE = Path(__file__).parents[1] / "docs/images/mini.svg"
SEEDS = (0, 1, 2)
CFR_ITERATIONS = (1, 2, 4, 8, 16, 32)
SAMPLED_GAMES = (0, 5_000, 15_000, 40_000, 80_000, 150_000)

Json = dict[str, Any]


@cache
def mini() -> SequenceForm:
    return SequenceForm(tree_of("mini"))


@cache
def spiel_game() -> Any:
    """OpenSpiel's `cached_tree` spares its solvers a call into Python at every node."""
    return pyspiel.load_game(f"cached_tree(game={NAME}(variant=mini))")


@cache
def spiel_states() -> dict[int, Any]:
    """One for each decision that has a choice."""
    form, states = mini(), {}
    for decision in np.flatnonzero(form.mask.sum(axis=1) > 1):
        state = states[decision] = spiel_game().new_initial_state()
        for action in history_of(form.tree, form.node[decision]):
            state.apply_action(action)
    return states


def exploitability_of(policy: Any) -> float:
    """Of an OpenSpiel policy, by our best response."""
    chances = mini().uniform()
    for decision, state in spiel_states().items():
        for action, chance in policy.get_state_policy(state):
            chances[decision, action] = chance
    return float(mini().best_responses(chances).mean())


def cfr() -> Json:
    """With OpenSpiel's own figure for the last policy."""
    solver, points = pyspiel.CFRPlusSolver(spiel_game()), []
    for iteration in range(1, CFR_ITERATIONS[-1] + 1):
        solver.evaluate_and_update_policy()
        if iteration in CFR_ITERATIONS:
            policy = solver.average_policy()
            points.append([iteration, exploitability_of(policy)])
    return {"points": points, "by_openspiel": pyspiel.exploitability(spiel_game(), policy)}


def mccfr() -> Json:
    """An iteration samples one game for each seat."""
    curves = []
    for seed in SEEDS:
        solver, points = pyspiel.OutcomeSamplingMCCFRSolver(spiel_game(), seed=seed), []
        for games, more in zip(SAMPLED_GAMES, np.diff(SAMPLED_GAMES, prepend=0), strict=True):
            for _ in range(more // 2):
                solver.run_iteration()
            points.append([games, exploitability_of(solver.average_policy())])
        curves.append(points)
    return {"curves": curves}


def trained(*overrides: str) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        seeds = ",".join(map(str, SEEDS))
        words = ["variant=mini", *overrides, "threads=1", "device=cpu", "eval.opponents=[]"]
        measuring = ["hooks=benchmarks.mini_hooks:Curve", f"+hooks_args.folder={folder}"]
        command = [sys.executable, "train.py", "-m", f"seed={seeds}", *words, *measuring]
        subprocess.run([*command, f"run_dir={folder}/runs"], check=True)
        curves = [json.loads(Path(folder, f"{seed}.json").read_text()) for seed in SEEDS]
    return {"overrides": words, "curves": curves}


PARTS: dict[str, Callable[[], Json]] = {
    "CFR+": cfr,
    "outcome-sampling MCCFR": mccfr,
    "PPO": trained,
    "MMD": partial(trained, "experiment=mmd"),
}


def draw(results: Json, axes: Any) -> None:
    for name, colour in ("PPO", LOW), ("MMD", HIGH), ("outcome-sampling MCCFR", PLAIN):
        for seed, points in zip(SEEDS, results[name]["curves"], strict=True):
            line, label = "--" if colour == PLAIN else "-", None if seed else name
            axes.plot(*np.transpose(points), line, color=colour, linewidth=1.2, label=label)
    axes.set(xlabel="games played", ylabel="exploitability", xlim=0, ylim=0)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params("x", nbins=5)
    axes.grid(color="#e8e8e8")
    axes.legend()


def main() -> None:
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for name, run in PARTS.items():
        if name not in results:
            results[name] = run() | {"versions": versions("open-spiel", "torch")}
            results[name]["cards_hash"] = tree_of("mini").cards.hash
            RESULTS.write_bytes(json_bytes(results, None))
        print(name, results[name], flush=True)
    IMAGE.write_text(svg_of(partial(draw, results), (5.5, 3.4), "mini"))


if __name__ == "__main__":
    main()
