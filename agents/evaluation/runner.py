"""Plays a plan on all cores. Nothing that it decides depends on which worker finishes first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from tqdm import tqdm

from ninelives_agents.core.games import describe
from ninelives_agents.core.hashes import digest, hash_of_packages
from ninelives_agents.core.machine import usable_cores, versions
from ninelives_agents.core.processes import Workers
from ninelives_agents.evaluation.journal import Journal
from ninelives_agents.evaluation.plan import Leg, Plan
from ninelives_agents.evaluation.tactics import TacticsTask
from ninelives_agents.evaluation.worker import Task, TaskPlayer
from ninelives_agents.matches.chunks import Chunk, Played
from ninelives_agents.matches.players import STALLS, STALLS_TO_WITHDRAW, is_users_bot
from ninelives_agents.matches.sequential import SequentialTest


@dataclass
class Outcome:
    legs: list[tuple[Leg, list[Played]]] = field(default_factory=list)
    tactics: dict[str, Any] = field(default_factory=dict)  # by bot
    sequential: dict[str, Any] | None = None
    resumed_games: int = 0


class Runner:
    def __init__(self, plan: Plan, identities: dict[str, str], journal: Journal) -> None:
        self._plan, self._identities, self._journal = plan, identities, journal
        count = plan.options.workers or len(usable_cores())
        cold = (bot for bot in plan.bots if count > 1 and not is_users_bot(bot))
        self._player = TaskPlayer(plan.rules, cold)
        self._workers = Workers(self._player, count, plan.bots, plan.rules.game)
        self._chunks = [leg.chunks(plan.options.sequential) for leg in plan.legs]
        self._played: dict[int, Played] = {}  # by the chunk's seed
        self._withdrawn: tuple[str, ...] = ()
        self._outcome = Outcome()
        rules = vars(plan.rules) | {"cards": plan.rules.cards.hash}
        engine = f"{describe(plan.rules.game).package}.engine"
        code = hash_of_packages(engine, "ninecommon.engine", "ninelives_agents.bots")
        self._setting = digest([rules, code, versions()])

    def _key(self, task: Task) -> str:
        identities = [self._identities[bot] for bot in task.bots]
        return digest([self._setting, identities, asdict(task)])

    def _results(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Any]]:
        new = []
        for task in tasks:
            if (result := self._journal.get(self._key(task))) is None:
                new.append(task)
            else:
                self._outcome.resumed_games += 2 * getattr(task, "pairs", 0)
                yield task, result
        for task, result in self._workers.run(new):
            self._journal.add(self._key(task), result)
            yield task, result

    def _run(self, tasks: Sequence[Task]) -> Iterator[None]:
        """Yields after each result."""
        tasks = [
            replace(task, withdrawn=tuple(bot for bot in self._withdrawn if bot in task.bots))
            for task in tasks
        ]
        for task, result in self._results(tasks):
            if isinstance(task, TacticsTask):
                self._outcome.tactics[task.bots[0]] = result
            else:
                self._played[task.seed] = Played.from_json(result)
                self._progress.update(2 * task.pairs)
            yield

    def _unplayed(self) -> list[Chunk]:
        return [chunk for leg in self._chunks for chunk in leg if chunk.seed not in self._played]

    def _try_out_users_bots(self) -> None:
        """Play each one's first chunks, until it gets through a game or has stalled too often."""
        on_trial = set(filter(is_users_bot, self._plan.bots))
        stalls: Counter[str] = Counter()
        while on_trial:
            left = self._unplayed()
            firsts = (next((c for c in left if bot in c.bots), None) for bot in sorted(on_trial))
            if not (chunks := list({c.seed: c for c in firsts if c}.values())):
                return
            list(self._run(chunks))
            for chunk in chunks:
                forfeits = self._played[chunk.seed].forfeits
                for side, bot in enumerate(chunk.bots):
                    stalled = sum(f.side == side and f.kind in STALLS for f in forfeits)
                    cut_short = sum(f.side != side for f in forfeits)
                    stalls[bot] += stalled
                    if stalled + cut_short < 2 * chunk.pairs:
                        on_trial.discard(bot)
            self._withdrawn += tuple(b for b in sorted(on_trial) if stalls[b] >= STALLS_TO_WITHDRAW)
            on_trial -= set(self._withdrawn)

    def _play_until_decided(self) -> None:
        """The test reads the pairs in their order, and those after its verdict are dropped."""
        options, (chunks,) = self._plan.options, self._chunks
        test = SequentialTest(options.margin, options.error_rate)
        arrivals = self._run(self._unplayed())
        for index, chunk in enumerate(chunks):
            while chunk.seed not in self._played:
                next(arrivals)
            played = self._played[chunk.seed]
            taken = test.add(np.array([(sum(pair.rewards) + 2) / 4 for pair in played.pairs]))
            if test.decided:
                played.pairs = played.pairs[:taken]
                played.forfeits = [forfeit for forfeit in played.forfeits if forfeit.pair < taken]
                del chunks[index + 1 :]
        self._outcome.sequential = test.summary()

    def play(self) -> Outcome:
        plan = self._plan
        total = 2 * sum(leg.pairs for leg in plan.legs)
        self._progress = tqdm(
            total=total, unit="game", leave=False, disable=None if total else True
        )
        with closing(self._workers), closing(self._player), self._progress:
            self._try_out_users_bots()
            if plan.options.sequential:
                self._play_until_decided()
            else:
                solvers = plan.subjects if plan.tactics else []
                tactics = [
                    TacticsTask.of(bot, plan.options.seed, plan.rules.game) for bot in solvers
                ]
                list(self._run([*tactics, *self._unplayed()]))
        for leg, chunks in zip(plan.legs, self._chunks, strict=True):
            self._outcome.legs.append((leg, [self._played[chunk.seed] for chunk in chunks]))
        return self._outcome
