"""Our own trainer under the examples' limit, for comparison. It learns by self-play.

python -m examples.our_ppo
python evaluate.py agent=runs/our/policy opponent=random
"""

import runpy
import signal
import sys
import time

from examples.budget import Budget
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.export import export_policy

DECISIONS_A_SECOND = 10_000  # a guess, since the learning rate falls over a planned length


def main():
    budget = Budget(__doc__, "runs/our")
    decisions = max(1, int(DECISIONS_A_SECOND * budget.seconds))
    sys.argv[1:] = [
        "train",
        f"run_dir='{budget.out}'",
        f"seed={budget.seed}",
        f"decisions={decisions}",
    ]
    sys.argv += ["device=cpu", "threads=1", "eval.opponents=[]"]
    if (left := budget.seconds - time.process_time()) > 0:
        signal.signal(signal.SIGPROF, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.setitimer(signal.ITIMER_PROF, left)
    try:
        runpy.run_module("ninelives_agents", run_name="__main__")  # here, under the timer
    except SystemExit as stop:
        if stop.code != 130:  # at the limit it saves and stops, as after Ctrl-C
            raise
    signal.setitimer(signal.ITIMER_PROF, 0)
    checkpoint = load_checkpoint(budget.out)
    budget.report(checkpoint.learner["decisions"])
    export_policy(checkpoint, budget.out / "policy")


if __name__ == "__main__":
    main()
