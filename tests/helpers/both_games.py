"""What a test needs in order to run on each game."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType

import pytest

import lives_oracles
import ninelives_env
import ninetales_env
import random_play
import random_tales
import tales_oracles
import wild_pools
from support import genre_pool


@dataclass(frozen=True)
class Subject:
    package: ModuleType
    oracles: ModuleType
    random_pool: Callable
    phases: tuple[str, ...]  # the first is a new game's
    usual_pool: Callable | None = None

    def pool(self, seed):
        """Designed cards for an even seed, and random ones for an odd one."""
        return (
            self.random_pool(seed) if seed % 2 else (self.usual_pool or self.package.load_cards)()
        )

    def random_states(self, seed):
        return random_play.random_states(seed, self.pool(seed), self.package.Game)

    def finished(self, seed):
        *_, (game, _) = self.random_states(seed)
        return game

    def won_by_its_last_move(self, seat):
        """A game of the built-in cards."""
        for seed in range(0, 200, 2):
            game = self.finished(seed)
            replay = self.package.Replay.of(game)
            if game.winner == replay.game(len(replay.moves) - 1).to_move == seat:
                return game
        raise AssertionError("no random game ends so")

    def illegal_action(self, game):
        return int(game.observe(game.to_move)["action_mask"].argmin())

    def with_secrets_replaced(self, game, seat, chooser):
        """Edits the position by the rules' list of what is hidden, with no help from `redeal`."""
        position = game.position()
        self.oracles.replace_secrets(position, seat, game.cards, chooser)
        del position["random_state"]
        return game.from_position(position, game.cards, seed=chooser.randrange(2**32))

    def check_secrets(self, states, seed):
        """Gives the phases that it met."""
        chooser, phases = random.Random(seed), set()
        for game, moves in states:
            phases.add(game.position()["phase"])
            for seat in (0, 1):
                seen = all_seen_by(game, seat)
                twin = self.with_secrets_replaced(game, seat, chooser)
                assert all_seen_by(twin, seat) == seen, f"a secret shows after {moves}"
                assert all_seen_by(game.redeal(seat, seed), seat) == seen, moves
        return phases


def all_seen_by(game, seat):
    arrays = [
        game.observe(seat, encoding, game.core.latest) for encoding in ("compact", "features")
    ]
    return game.view(seat), [array.tobytes() for seen in arrays for array in seen.values()]


LIVES = Subject(
    ninelives_env, lives_oracles, random_play.random_pool, ("items", "mulligan", "play", "over")
)
WHOLE_GRAMMAR = replace(LIVES, random_pool=wild_pools.wild_pool, usual_pool=genre_pool)
TALES = Subject(
    ninetales_env,
    tales_oracles,
    random_tales.random_pool,
    ("mulligan", "actions", "attackers", "attack_window", "defenders", "defence_window", "over"),
)
each_game = pytest.mark.parametrize("subject", [LIVES, TALES], ids=["ninelives", "ninetales"])


def each_game_with_seeds(lives, tales, whole_grammar=0):
    """A game of 9Tales is about three times as long."""
    cases = [(LIVES, "ninelives", lives), (TALES, "ninetales", tales)]
    cases.append((WHOLE_GRAMMAR, "whole_grammar", whole_grammar))
    return pytest.mark.parametrize(
        ("subject", "seed"),
        [pytest.param(s, n, id=f"{name}-{n}") for s, name, count in cases for n in range(count)],
    )
