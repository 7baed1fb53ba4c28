"""Train each client for the same CPU time, rate it with evaluate.py, and print a table."""

import argparse
import json
import os
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

from examples.budget import SECONDS

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {
    "tianshou": "tianshou",
    "torchrl": "torchrl",
    "rllib": "ray",
    "our": "ninelives-rl",
    "sb3": "sb3-contrib",
}
HEADINGS = "client", "version", "CPU seconds", "decisions/s", "against random", "against greedy"
GAMES, RATING_SEED = 1000, 1000


def python(folder, *arguments):
    """The examples write to `runs/` in the working folder, and their bots read from there."""
    settings = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)


def score(folder, client, opponent):
    agent = "runs/our/policy" if client == "our" else f"examples.{client}_ppo:Bot"
    out = f"runs/{client}/against-{opponent}"
    options = f"agent={agent} opponent={opponent} games={GAMES} seed={RATING_SEED} out={out}"
    python(folder, ROOT / "evaluate.py", *options.split(), "workers=1", "load_seconds=600")
    (match,) = json.loads((folder / out / "results.json").read_text())["matches"]
    low, high = match["interval"]
    return f"{match['score']:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def row(folder, client, seconds):
    python(folder, "-m", f"examples.{client}_ppo", "--seconds", seconds)
    spent = json.loads((folder / "runs" / client / "spent.json").read_text())
    return (
        PACKAGES[client],
        version(PACKAGES[client]),
        f"{spent['seconds']:.0f}",
        f"{spent['decisions'] / spent['seconds']:,.0f}",
        *(score(folder, client, opponent) for opponent in ("random", "greedy")),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PACKAGES, default=list(PACKAGES))
    parser.add_argument("--seconds", type=float, default=SECONDS, help="of CPU time, for each")
    parser.add_argument("--out", type=Path, default=time.strftime("results/%Y-%m-%d_%H-%M-%S"))
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    rows = [HEADINGS, ["---"] * len(HEADINGS)]
    for client in given.only:
        rows.append(row(given.out, client, given.seconds))
        table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
        (given.out / "clients.md").write_text(table)
    print(table)


if __name__ == "__main__":
    main()
