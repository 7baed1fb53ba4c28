"""Running the decisions that arrive together through a policy in one call."""

import asyncio

import numpy as np

from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.serving.decision import Decision

Evaluation = tuple[np.ndarray, float]  # each action's probability, and the expected reward


def evaluate_all(policy: ExportedBot, decisions: list[Decision]) -> list[Evaluation]:
    observations = np.array([decision.observation for decision in decisions])
    masks = np.array([decision.mask for decision in decisions], bool)
    probabilities, values = policy.evaluate(observations, masks)
    return list(zip(probabilities, values.tolist(), strict=True))


class Batcher:
    """Most of a call's cost is fixed, so this clears a backlog faster. No timer delays anyone."""

    def __init__(self) -> None:
        self._open: dict[ExportedBot, tuple[list[Decision], asyncio.Task[list[Evaluation]]]] = {}

    async def _run(self, policy: ExportedBot) -> list[Evaluation]:
        return evaluate_all(policy, self._open.pop(policy)[0])

    async def evaluate(self, policy: ExportedBot, decision: Decision) -> Evaluation:
        if policy not in self._open:  # the task starts after every request that is ready to run
            self._open[policy] = [], asyncio.create_task(self._run(policy))
        decisions, task = self._open[policy]
        place = len(decisions)
        decisions.append(decision)
        return (await asyncio.shield(task))[place]
