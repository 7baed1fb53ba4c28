"""The least exploitability in `mini` of any strategy, any pure one and any that never bluffs.

python -m benchmarks.mini_bounds
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from ninelives_env import CardPool, as_pool, move_to_action
from ninelives_env.engine.state import GAME, OBSERVATION
from ninelives_env.solving.deals import all_deals
from ninelives_env.solving.sequence_form import SequenceForm
from ninelives_env.solving.tree import GameTree


def subgames(cards: CardPool) -> Iterator[SequenceForm]:
    """Both seats see the toss and the burnt cards, so each of those is a game of its own."""
    deals, alike = all_deals(cards), defaultdict(list)
    for deal, game in zip(deals, GAME.over(deals), strict=True):
        alike[game["first"], game["sides"]["shown"].tobytes()].append(deal)
    return (SequenceForm(GameTree(cards, np.stack(each))) for each in alike.values())


def bluffs(form: SequenceForm) -> np.ndarray:
    """By sequence, whether its last move sets a Bluff."""
    seen = OBSERVATION.over(form.tree.observations[form.tree.seen[form.node, form.seat]])
    sets = np.zeros_like(form.mask)
    for slot in range(form.tree.cards.settings.hand_size):
        held = seen["own"]["hand"]["card"][:, slot]
        sets[:, move_to_action(f"play {slot}")] = held == form.tree.cards.row("Bluff")
    return np.r_[False, False, sets[form.mask]]


def best_guarantee(
    form: SequenceForm, seat: int, pure: bool = False, barred: np.ndarray | bool = False
) -> tuple[float, np.ndarray]:
    """The most that the seat can be sure to expect, and its plan for that.

    It is the sequence form's linear program, whose variables are the plan and then the value of
    each of the other seat's decisions. A pure strategy's plan is whole numbers.
    """
    sequences, rows = len(form.decision_of), len(form.node) + 2
    row_of = np.r_[0, 1, form.decision_of[2:] + 2]  # each seat's empty sequence has a row too
    made = sparse.coo_array((np.ones(sequences), (row_of, np.arange(sequences))))
    followed = np.ones(rows - 2), (np.arange(2, rows), form.follows)
    flow = (made - sparse.coo_array(followed, made.shape)).tocsr()
    own_row = np.r_[0, 1, form.seat] == seat
    own = own_row[row_of]
    payoff = (form.payoff - form.payoff.T).tocsr()[own][:, ~own]
    mine, theirs = flow[own_row][:, own], flow[~own_row][:, ~own]
    matrix = sparse.block_array([[mine, None], [-payoff.T, theirs.T]])
    start, replies = np.eye(1, mine.shape[0])[0], np.zeros(theirs.shape[1])
    in_plan = np.arange(matrix.shape[1]) < own.sum()
    most = np.full(len(in_plan), np.inf)
    most[in_plan] = ~np.broadcast_to(barred, sequences)[own]
    result = milp(
        -np.eye(1, len(in_plan), own.sum())[0],
        constraints=LinearConstraint(matrix, np.r_[start, replies - np.inf], np.r_[start, replies]),
        integrality=in_plan * pure,
        bounds=Bounds(np.where(in_plan, 0, -np.inf), most),
    )
    if not result.success:
        raise RuntimeError(result.message)
    plan = np.zeros(sequences)
    plan[own] = result.x[in_plan]
    return -result.fun, plan


def main() -> None:
    """The seats are alike, so seat 0 stands for both."""
    losses, deals = [], []
    for form in subgames(as_pool(variant="mini")):
        kinds = (False, False), (True, False), (False, bluffs(form))
        losses.append([-best_guarantee(form, 0, *kind)[0] for kind in kinds])
        deals.append(len(form.tree.deals))
    names = "any strategy", "a pure strategy", "a strategy that never sets a Bluff"
    for name, least in zip(names, np.average(losses, 0, deals), strict=True):
        print(f"{name}: {least:z.4f}")


if __name__ == "__main__":
    main()
