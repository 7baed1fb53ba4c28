"""An exported policy, played through onnxruntime with no need for torch."""

import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ninecommon.card_pool import Cards
from ninecommon.validation import printable
from ninelives_agents.bots.base import CompactBot, require_moves
from ninelives_agents.bots.temperature import checked_temperature, tempered
from ninelives_agents.core.games import game_package
from ninelives_agents.policy.manifest import read_manifest
from ninelives_agents.policy.runtime import held_to, model_for_pool, only_winning_blows, run_model


class ExportedBot(CompactBot):
    """Plays the policy's likeliest move, or draws one, as its manifest says.

    `temperature` overrules that: the logits are divided by it, and 0 is the likeliest move.
    """

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        cards: Cards = None,
        game: str = "ninelives",
        temperature: float | None = None,
    ) -> None:
        super().__init__(seed, cards, game)
        self.folder, self.manifest = folder, read_manifest(folder, game)
        if temperature is not None:
            self.temperature = checked_temperature(temperature)
        self._model = model_for_pool(folder, self.manifest, self.cards)
        if self.manifest.cards_hash != self.cards.hash:
            warnings.warn(
                f"{printable(folder)} was trained on other cards ({self.manifest.cards_hash}). "
                f"It will play these ({self.cards.hash}) by what they say.",
                stacklevel=3,
            )

    @cached_property
    def temperature(self) -> float:
        """The manifest's, unless one was given."""
        return float(self.manifest.play == "sample")

    @cached_property
    def observation_version(self) -> int:  # type: ignore[override]
        """A winning blow is played out, which needs all that the seat knows."""
        latest = game_package(self.game).Game.core.latest
        return latest if self.manifest.takes_winning_blow else self._model_version

    @cached_property
    def _model_version(self) -> int:
        return self.manifest.version()

    def evaluate(
        self, observations: np.ndarray, action_masks: np.ndarray, wins: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each action's probability, and the mover's expected reward from -1 to 1.

        `wins` holds each row's winning action or -1, by the caller's rules. Default: by ours.
        """
        if not len(observations):
            return np.empty((0, len(self.manifest.moves)), np.float32), np.empty(0, np.float32)
        if self.manifest.takes_winning_blow and wins is not None:
            action_masks = held_to(wins, action_masks)
        elif self.manifest.takes_winning_blow:
            action_masks = only_winning_blows(observations, action_masks, self.cards, self.game)
        core = game_package(self.game).Game.core
        rows = core.as_version(observations, self._model_version, self.cards, action_masks)
        return self._run(rows[:, : len(self.manifest.observation_fields)], action_masks)

    def _run(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        probabilities, values = run_model(self._model, observations, masks)
        return probabilities, values

    def action_probabilities(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """The chance that `act` gives each action."""
        return tempered(self.evaluate(observations, masks)[0], self.temperature)

    def probabilities(self, view: dict[str, Any]) -> dict[str, float]:
        """The same by move. For a policy that remembers, this takes the place of `move`."""
        observation, mask = self._observe(view)
        require_moves(mask)
        (chances,) = self.action_probabilities(observation[None], mask[None])
        return {self.manifest.moves[action]: chances.item(action) for action in mask.nonzero()[0]}

    def _decide(
        self, observations: np.ndarray, legal: np.ndarray, wins: np.ndarray | None = None
    ) -> np.ndarray:
        probabilities, _ = self.evaluate(observations, legal, wins)
        if self.temperature:
            odds = tempered(probabilities, self.temperature)
            probabilities = odds / self.random.exponential(size=legal.shape)  # a race
        return np.where(legal, probabilities, -1).argmax(axis=1)

    def move(self, view: dict[str, Any]) -> str:
        if not self.manifest.takes_winning_blow:
            return super().move(view)
        observation, mask = self._observe(view)
        require_moves(mask)
        wins = np.array([game_package(self.game).winning_action_in(view, mask, self.cards)])
        return self.manifest.moves[self._decide(observation[None], mask[None].view(bool), wins)[0]]
