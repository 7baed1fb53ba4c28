"""Exported policies that read their seat's events, or keep a memory from move to move."""

from functools import cached_property
from typing import Any

import numpy as np

from ninecommon.events import FIELDS
from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.core.games import game_package
from ninelives_agents.policy.runtime import run_model


class RecallingBot(ExportedBot):
    """For a policy that reads events and keeps nothing, and so can play many games at once."""

    _events: np.ndarray | None = None  # of the rows that it is being asked about

    @cached_property
    def observation_events(self) -> int:
        return self.manifest.width_of("events")

    def act(
        self, observations: np.ndarray, action_masks: np.ndarray, events: np.ndarray | None = None
    ) -> np.ndarray:
        """`events` are each row's tokens, as `Batch.events` has them."""
        if events is not None:
            self._events = np.asarray(events)
        return super().act(observations, action_masks)

    def _observe(self, view: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        seen = super()._observe(view)
        if self.observation_events and "events" in view:
            words = game_package(self.game).Game.core.events
            tokens = words.as_tokens(
                view["events"], view["seat"], self.cards, self.observation_events
            )
            self._events = tokens[None]
        return seen

    def _recalled(self, rows: int) -> dict[str, np.ndarray]:
        """The graph's further inputs. Events serve once, or a later move could get stale ones."""
        events, self._events, length = self._events, None, self.observation_events
        if not length:
            return {}
        if events is None:
            raise ValueError(
                f"{self.folder} reads events: give `move` a view with `events`, from "
                "Game.events(seat), or give `act` their tokens as a third argument"
            )
        shape = (rows, length, len(FIELDS))
        if events.ndim != 3 or events[:, -length:].shape != shape or events.dtype.kind != "i":
            found = f"{events.dtype} of shape {events.shape}"
            raise ValueError(f"events: expected integers of shape {shape}, not {found}")
        game_package(self.game).Game.core.events.check_tokens(events, self.cards)
        return {"events": events[:, -length:].astype(np.int32)}

    def _run(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        recalled = self._recalled(len(masks))
        probabilities, values = run_model(self._model, observations, masks, **recalled)
        return probabilities, values


class RecurrentBot(RecallingBot):
    """Holds one seat of one game at a time. Each position that it is asked about is remembered."""

    _memory: np.ndarray | None = None

    def new_game(self) -> None:
        self._memory = None

    def _run(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if len(masks) != 1:
            raise ValueError(f"{self.folder} remembers its game: ask it of one position at a time")
        memory = self._memory
        if memory is None:
            memory = np.zeros((1, self.manifest.width_of("memory")), np.float32)
        recalled = self._recalled(1) | {"memory": memory}
        probabilities, values, kept = run_model(self._model, observations, masks, **recalled)
        if np.count_nonzero(masks) > 1:  # training never shows it a forced move
            self._memory = kept
        return probabilities, values
