"""Running the decisions that arrive together through a policy in one call."""

import asyncio

import numpy as np

from ninelives_agents.apps.serving.decision import Decision
from ninelives_agents.bots.exported import ExportedBot

Evaluation = tuple[np.ndarray, float]  # each action's probability, and the expected reward


def evaluate_all(policy: ExportedBot, decisions: list[Decision]) -> list[Evaluation]:
    observations = np.array([decision.observation for decision in decisions])
    masks = np.array([decision.mask for decision in decisions], bool)
    wins = None
    if policy.manifest.takes_winning_blow:
        wins = np.array([decision.winning_action() for decision in decisions])
    probabilities, values = policy.evaluate(observations, masks, wins)
    return list(zip(probabilities, values.tolist(), strict=True))


class Batcher:
    """Most of a call's cost is fixed, so this clears a backlog faster. No timer delays anyone."""

    def __init__(self) -> None:
        self._open: dict[ExportedBot, list[tuple[Decision, asyncio.Future[Evaluation]]]] = {}

    def _run(self, policy: ExportedBot) -> None:
        waiting = [pair for pair in self._open.pop(policy) if not pair[1].cancelled()]
        try:
            evaluations = evaluate_all(policy, [decision for decision, _ in waiting])
        except Exception as error:  # or the callers would wait for ever
            for _, answer in waiting:
                answer.set_exception(error)
        else:
            for (_, answer), evaluation in zip(waiting, evaluations, strict=True):
                answer.set_result(evaluation)

    async def evaluate(self, policy: ExportedBot, decision: Decision) -> Evaluation:
        loop = asyncio.get_running_loop()
        if policy not in self._open:  # it runs after every request that is ready to run
            loop.call_soon(self._run, policy)
        answer = loop.create_future()
        self._open.setdefault(policy, []).append((decision, answer))
        return await answer
