"""What a student pays for its mistakes on a minibatch of examples."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss, softplus

from ninelives_agents.policy.foresight import Forecast
from ninelives_agents.policy.network import MASKED, PointerNetwork
from ninelives_agents.policy.user_network import Network
from ninelives_agents.tiers.examples import Examples

_MOST_BEHIND = 2.0  # in log-odds: all moves that are worse than that count alike
_LEAST_LOG_CHANCE = -8.0  # so that the novice has a say against a policy that is sure
_NOVICE_TEMPERATURE = 0.15  # in log-odds
_PERVERSITY = 0.15  # or the student would settle the novice's many ties with all its old skill
_REGRET_WEIGHT, _BARRED_WEIGHT, _OVERKILL_WEIGHT = 2.0, 5.0, 3.0
_LETHAL_WEIGHT, _ABSURD_WEIGHT = 5.0, 20.0
_STRONG_WEIGHT = 20.0  # or the other losses would wear away the policy's skill
_WIN_FACTOR = 4.0  # on `_BARRED_WEIGHT`, or the many Threats would drown the few wins
_LEAD_WANTED = 1.0  # in logits
_TYPICAL_SHORTFALL = 2.0
_MOST_SPARED = 60  # a larger number says that the game is over


def _imitation(logits: Tensor, examples: Examples, weakness: float) -> Tensor:
    """Among the allowed moves alone, so that a rule for close games does not colour the others."""
    barred = ~examples.allowed
    scores = torch.stack([examples.advice, examples.novice]).masked_fill(barred, MASKED)
    advised, liked = (scores - scores.amax(2, keepdim=True)).clamp(min=-_MOST_BEHIND)
    own = examples.logits.masked_fill(barred, MASKED).log_softmax(1).clamp(min=_LEAST_LOG_CHANCE)
    target = own.lerp(liked / _NOVICE_TEMPERATURE - _PERVERSITY * own, weakness)
    logits = logits.masked_fill(barred, MASKED)
    cross_entropy = -(target.masked_fill(barred, MASKED).softmax(1) * logits.log_softmax(1)).sum(1)
    regret = -(logits.softmax(1) * advised).sum(1) * (1 - weakness)
    return cross_entropy + _REGRET_WEIGHT * regret


def _shortfall(logits: Tensor, examples: Examples) -> Tensor:
    """A tier plays its likeliest move, so one allowed move must lead, and not just their sum."""
    best_allowed = logits.masked_fill(~examples.allowed, MASKED).amax(1)
    lead = best_allowed - logits.masked_fill(examples.allowed, MASKED).logsumexp(1)
    damped = _TYPICAL_SHORTFALL * (softplus(_LEAD_WANTED - lead) / _TYPICAL_SHORTFALL).log1p()
    return damped * torch.where(examples.wins.any(1), _WIN_FACTOR, 1.0)


def _misforecast(forecast: Forecast, examples: Examples) -> Tensor:
    """Summed over the examples. In each, the best moves weigh as much as all the moves do."""
    games, actions = examples.legal.nonzero(as_tuple=True)
    count, truth = len(examples.legal), examples.overkill[games, actions].float()
    even = 1 / examples.legal.sum(1)[games]
    merit = truth * torch.tensor([1, -1])
    rows = games[:, None].expand_as(merit)
    most = torch.zeros(count, 2).scatter_reduce(0, rows, merit, "amax", include_self=False)
    is_best = (merit == most[games]).float()
    among_best = is_best / torch.zeros(count, 2).index_add(0, games, is_best)[games]
    kills, may_ring = truth[:, 0] >= 0, examples.may_ring[games]
    goes_on = may_ring & ~kills & (truth[:, 1].abs() < _MOST_SPARED)
    weights = torch.stack([may_ring, goes_on], 1) * (even[:, None] + among_best)

    dealt, threatened = (forecast.overkill - truth).unbind(1)
    errors = torch.stack([dealt.where(~kills, dealt.clamp(max=0)), threatened], 1)  # a win is a win
    misses = smooth_l1_loss(errors, torch.zeros_like(errors), reduction="none", beta=0.5)
    facts = examples.wins[games, actions], truth[:, 1] >= 0, examples.absurd[games, actions]
    surprises = binary_cross_entropy_with_logits(
        forecast.log_odds, torch.stack(facts, 1).float(), reduction="none"
    )
    lethal = (weights * (_OVERKILL_WEIGHT * misses + _LETHAL_WEIGHT * surprises[:, :2])).sum()
    return lethal + _ABSURD_WEIGHT * (even * surprises[:, 2]).sum()


def _loss(student: Network, table: Tensor, examples: Examples, weakness: float) -> Tensor:
    inputs = examples.observations, examples.legal, table
    if isinstance(student, PointerNetwork):
        logits, values, unsteered, forecast = student.in_detail(*inputs)
    else:
        logits, values = student(*inputs)
        unsteered, forecast = logits, None
    imitation = _imitation(unsteered, examples, weakness) * (1 if weakness else _STRONG_WEIGHT)
    likeness = imitation + (values - examples.values).square()
    by_example = likeness * examples.is_real + _BARRED_WEIGHT * _shortfall(logits, examples)
    return (by_example.sum() + (_misforecast(forecast, examples) if forecast else 0)) / len(logits)


def course_gradient(student: Network, weakness: float, table: Tensor, examples: Examples) -> Tensor:
    """Flat, in the order of the student's parameters."""
    loss = _loss(student, table, examples, weakness)
    if not loss.isfinite():
        raise ValueError("learning_rate: the weights are no longer finite; lower it")
    parts = torch.autograd.grad(loss, list(student.parameters()))
    return torch.cat([part.flatten() for part in parts])
