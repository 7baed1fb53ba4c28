"""Generalised advantage estimation for two seats that move in no fixed order."""

import torch
from torch import Tensor


def lambda_returns(
    values: Tensor,
    seats: Tensor,
    rewards: Tensor,
    done: Tensor,
    gae_lambda: float,
    discount: float = 1.0,
) -> Tensor:
    """Each decision's target, for its mover, along that seat's own decisions.

    `discount` applies as the move changes seats, so it cannot reward wasting moves in a turn.
    `values` (the mover's) and `seats` have one step more than `rewards` (seat 0's) and `done`.
    Past the last step, the waiting seat's value is taken as the opposite of the mover's.
    """
    signs = 1 - 2 * seats.float()
    for_seat_0 = values * signs
    moved = torch.stack([seats == 0, seats == 1], dim=1)
    ahead = for_seat_0[-1].expand(2, -1)  # what each seat's latest decision leads to, for seat 0
    fading = torch.where(seats[1:] == seats[:-1], 1.0, discount)
    returns = torch.empty_like(rewards)
    for step in reversed(range(len(rewards))):
        ahead = rewards[step] + torch.where(done[step], 0.0, ahead * fading[step])
        returns[step] = ahead.gather(0, seats[step][None])[0]
        ahead = torch.where(moved[step], torch.lerp(for_seat_0[step], ahead, gae_lambda), ahead)
    return returns * signs[:-1]
