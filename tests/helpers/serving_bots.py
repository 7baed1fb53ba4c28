"""A search bot that does as the view's turn number says, for the service's worker process."""

import os
import time
from pathlib import Path

RAISES, EXITS, HANGS, WAITS, REPORTS = range(91, 96)


class Puppet:
    def __init__(self, seed, cards):
        pass

    def move(self, view):
        return self.rank(view)[0][0]

    def rank(self, view, seconds=None):
        """The chance that it gives is its time, or with REPORTS its niceness, over 100."""
        if view["turn"] == RAISES:
            raise KeyError("no idea")
        if view["turn"] == EXITS:
            os._exit(1)
        gate = Path(os.environ["PUPPET_GATE"])
        while view["turn"] == HANGS or (view["turn"] == WAITS and not gate.exists()):
            time.sleep(0.01)
        number = os.nice(0) if view["turn"] == REPORTS else seconds
        return [(move, number / 100) for move in reversed(view["legal_moves"])]
