"""An exported policy, played through onnxruntime with no need for torch."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from ninecommon.validation import printable
from ninelives_agents.bots.base import CompactBot, require_moves
from ninelives_agents.bots.folding import with_fixed_input
from ninelives_agents.export.manifest import MODEL_FILE, card_table, read_checked, read_manifest
from ninelives_agents.games import game_package

_ROWS_AT_ONCE = 48  # the graph scores every action, so a large batch would leave the cache


@lru_cache(maxsize=16)
def _session(model: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def only_winning_blows(
    observations: np.ndarray, masks: np.ndarray, cards: Any, game: str
) -> np.ndarray:
    """The masks, with nothing else left in a row where the view shows a winning move."""
    return _held_to(game_package(game).winning_actions(observations, masks, cards), masks)


def _held_to(actions: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """An action of -1 leaves its row's mask whole."""
    return np.where(actions[:, None] < 0, masks, actions[:, None] == np.arange(masks.shape[1]))


class ExportedBot(CompactBot):
    """Plays the policy's likeliest move, or draws one, as its manifest says."""

    def __init__(
        self, folder: Path, seed: int | None = None, cards: Any = None, game: str = "ninelives"
    ) -> None:
        super().__init__(seed, cards, game)
        self.manifest = read_manifest(folder, game)
        model = read_checked(folder, MODEL_FILE, self.manifest)
        table = card_table(self.cards, self.manifest.card_columns, game)
        self._model = with_fixed_input(model, "card_table", table)
        if self.manifest.cards_hash != self.cards.hash:
            warnings.warn(
                f"{printable(folder)} was trained on other cards ({self.manifest.cards_hash}). "
                f"It will play these ({self.cards.hash}) by what they say.",
                stacklevel=3,
            )

    def evaluate(
        self, observations: np.ndarray, action_masks: np.ndarray, wins: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each action's probability, and the mover's expected reward from -1 to 1.

        `wins` holds each row's winning action or -1, by the caller's rules. Default: by ours.
        """
        if not len(observations):
            return np.empty((0, len(self.manifest.moves)), np.float32), np.empty(0, np.float32)
        session, parts = _session(self._model), []
        if self.manifest.takes_winning_blow and wins is not None:
            action_masks = _held_to(wins, action_masks)
        elif self.manifest.takes_winning_blow:
            action_masks = only_winning_blows(observations, action_masks, self.cards, self.game)
        observations = observations[:, : len(self.manifest.observation_fields)]
        for first in range(0, len(observations), _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            inputs = {
                "observation": observations[rows].astype(np.int32),
                "action_mask": action_masks[rows].astype(np.int32),
            }
            parts.append(session.run(["probabilities", "value"], inputs))
        probabilities, values = map(np.concatenate, zip(*parts, strict=True))
        return probabilities, values

    def _decide(
        self, observations: np.ndarray, legal: np.ndarray, wins: np.ndarray | None = None
    ) -> np.ndarray:
        probabilities, _ = self.evaluate(observations, legal, wins)
        if self.manifest.play == "sample":
            probabilities = probabilities / self.random.exponential(size=legal.shape)  # a race
        return np.where(legal, probabilities, -1).argmax(axis=1)

    def move(self, view: dict[str, Any]) -> str:
        if not self.manifest.takes_winning_blow:
            return super().move(view)
        observation, mask = self._observe(view)
        require_moves(mask)
        package: Any = game_package(self.game)  # one with Ability.WINNING_BLOWS
        wins = np.array([package.winning_action_in(view, mask, self.cards)])
        return self.manifest.moves[self._decide(observation[None], mask[None] != 0, wins)[0]]
