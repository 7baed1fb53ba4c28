"""Self-play PPO on `Batch`, in one file to copy and change. It uses none of our trainer.

python -m examples.self_play
python evaluate.py agent=examples.self_play:Bot opponent=greedy
"""

import argparse
import time
from pathlib import Path

import torch
from torch import nn
from torch.nn.functional import embedding

from ninelives_env import LAYOUT, Batch, load_cards, observe_view

WEIGHTS = "runs/self_play/weights.pt"
GAMES, STEPS, MINIBATCHES = 1024, 12, 6
LEARNING_RATE, ENTROPY = 0.012, 0.05  # both fall in a line over the run
GAE_LAMBDA, CLIP, VALUE_WEIGHT = 0.7, 0.2, 2.0
WIDTH = 32
MASKED = -1e4


class Numbers(nn.Module):
    """Reads groups of the layout's numbers from compact observations, scaled to about 1."""

    def __init__(self, groups):
        super().__init__()
        self.shape = len(groups), len(groups[0])
        self.columns, self.factors, self.limits = map(
            torch.tensor, zip(*(number for group in groups for number in group), strict=True)
        )

    def forward(self, seen):
        numbers = seen.index_select(1, self.columns) * self.factors
        return numbers.clamp(-self.limits, self.limits).view(-1, *self.shape)


class Network(nn.Module):
    """Scores each legal move from the card that acts, the lane it aims at and the whole game.

    A flat MLP would have to learn each card again in each slot of the hand and for each lane.
    """

    def __init__(self, cards):
        super().__init__()
        lanes, moves, scales = LAYOUT.places, LAYOUT.pointers, [*LAYOUT.card_columns.values()]
        self.table = torch.tensor(cards.features / scales, dtype=torch.float32).clamp(-4, 4)
        self.game_numbers = Numbers([LAYOUT.numbers])
        self.lane_numbers = Numbers([lane.numbers for lane in lanes])
        self.lane_cards = torch.tensor([lane.cards for lane in lanes])
        self.hand = torch.tensor(LAYOUT.bags["hand"])
        kinds = sorted({move.kind for move in moves})
        self.move_kind = torch.tensor([kinds.index(move.kind) for move in moves])
        self.move_card = torch.tensor([move.card or 0 for move in moves])
        self.has_card = torch.tensor([move.card is not None for move in moves])
        self.move_aim = torch.tensor([2 * (move.place or 0) + move.side for move in moves])
        self.has_aim = torch.tensor([move.place is not None for move in moves])

        self.card = nn.Sequential(nn.Linear(len(scales), 2 * WIDTH), nn.ReLU())
        self.in_hand, self.in_lane = nn.Linear(2 * WIDTH, 16), nn.Linear(2 * WIDTH, 8)
        self.acting = nn.Linear(2 * WIDTH, WIDTH)
        self.lane = nn.Linear(self.lane_numbers.shape[1] + 2 * 8, 2 * WIDTH)
        self.summary = nn.Sequential(
            nn.Linear(len(LAYOUT.numbers) + 16 + 2 * WIDTH, 128), nn.ReLU(),
            nn.Linear(128, 64), nn.ReLU(),
        )  # fmt: skip
        self.context, self.mix = nn.Linear(64, WIDTH), nn.Linear(WIDTH, 32)
        self.kind = nn.Parameter(0.3 * torch.randn(len(kinds), WIDTH))
        self.bias = nn.Parameter(torch.zeros(len(moves)))
        self.score, self.value = nn.Linear(32, 1), nn.Linear(64, 1)
        for layer in self.modules():
            if isinstance(layer, nn.Linear) and layer.out_features > 1:
                nn.init.kaiming_normal_(layer.weight)

    def forward(self, seen, legal):
        """Logits (games, actions), and the value to the seat that moves (games,)."""
        cards = self.card(self.table)
        minions = embedding(seen[:, self.lane_cards].long(), self.in_lane(cards)).flatten(2)
        lanes = self.lane(torch.cat([self.lane_numbers(seen), minions], 2))
        hand = embedding(seen[:, self.hand].long(), self.in_hand(cards)).mean(1)
        board = lanes.relu().mean(1)
        summary = self.summary(torch.cat([self.game_numbers(seen)[:, 0], hand, board], 1))

        game, move = legal.nonzero(as_tuple=True)  # few of the actions are legal at once
        card = seen[game, self.move_card[move]].long() * self.has_card[move]  # row 0 is no card
        aim = game * 2 * lanes.shape[1] + self.move_aim[move]  # each lane has two sides
        parts = (
            self.acting(cards).index_select(0, card)
            + lanes.view(-1, WIDTH).index_select(0, aim) * self.has_aim[move, None]
            + self.context(summary).index_select(0, game)
            + self.kind.index_select(0, self.move_kind[move])
        )
        scores = self.score(self.mix(parts.relu()).relu())[:, 0] + self.bias[move]
        logits = torch.full(legal.shape, MASKED).index_put((game, move), scores)
        return logits, self.value(summary)[:, 0].tanh()


def look(batch):
    """Copies, as `step` overwrites the batch's arrays. The sign is 1 for seat 0 and -1 for 1."""
    arrays = batch.observation, batch.action_mask != 0, 1 - 2 * batch.to_move
    return map(torch.tensor, arrays)


@torch.no_grad()
def rollout(network, batch):
    """STEPS decisions of each game, with the network in both seats."""
    steps, outcomes = [], []
    for _ in range(STEPS):
        seen, legal, sign = look(batch)
        logits, value = network(seen, legal)
        action = torch.multinomial(logits.softmax(1), 1)
        batch.step(action[:, 0].numpy())
        steps.append((seen, legal, action, logits.log_softmax(1).gather(1, action)[:, 0], value))
        outcomes.append((sign, torch.tensor(batch.rewards[:, 0]), torch.tensor(batch.done)))
    seen, legal, action, log_prob, value = map(torch.stack, zip(*steps, strict=True))

    # A seat often moves several times running, so the returns are worked out for seat 0.
    last_seen, last_legal, sign = look(batch)
    ahead, returns = sign * network(last_seen, last_legal)[1], torch.empty_like(value)
    for step, (sign, reward, done) in reversed([*enumerate(outcomes)]):
        ahead = torch.where(done, reward, ahead)
        returns[step] = sign * ahead
        ahead = torch.lerp(sign * value[step], ahead, GAE_LAMBDA)
    return [x.flatten(0, 1) for x in (seen, legal, action, log_prob, returns, returns - value)]


def ppo_loss(network, entropy_weight, seen, legal, action, old_log_prob, returns, advantage):
    logits, value = network(seen, legal)
    log_probs = logits.log_softmax(1)
    ratio = (log_probs.gather(1, action)[:, 0] - old_log_prob).exp()
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
    gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
    entropy = -(logits.softmax(1) * log_probs).sum(1).mean()
    return VALUE_WEIGHT * (value - returns).square().mean() - gain - entropy_weight * entropy


@torch.no_grad()
def muon_step(momenta, learning_rate):
    """Muon: each matrix moves by its momentum, made nearly orthogonal by Newton-Schulz steps.

    `torch.optim.Muon` does this in bfloat16, which most CPUs multiply slowly.
    """
    for weight, momentum in momenta.items():
        step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9)
        step /= step.norm() + 1e-7
        for _ in range(5):
            gram = step @ step.T
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        weight -= learning_rate * 0.2 * max(weight.shape) ** 0.5 * step


def train(decisions, seed):
    torch.manual_seed(seed)
    batch = Batch(GAMES, seed=seed, yard_rules=None, skip_forced=True)
    network = Network(batch.cards)
    momenta = {p: torch.zeros_like(p) for p in network.parameters() if p.squeeze().dim() == 2}
    optimiser = torch.optim.Adam([p for p in network.parameters() if p not in momenta])
    updates = max(1, decisions // (GAMES * STEPS))
    for update in range(updates):
        left = 1 - update / updates
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * left
        data = rollout(network, batch)
        for rows in torch.randperm(GAMES * STEPS).chunk(MINIBATCHES):
            network.zero_grad()
            ppo_loss(network, ENTROPY * left, *(x.index_select(0, rows) for x in data)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            muon_step(momenta, LEARNING_RATE * left)
        if update % 50 == 0 or update == updates - 1:
            print(
                f"{time.process_time():4.0f} s {(update + 1) * GAMES * STEPS:10,} decisions",
                flush=True,
            )
    return network


class Bot:
    """The trained network's likeliest move, for `load_bot` and `evaluate.py`."""

    def __init__(self, seed=None, cards=None, weights=WEIGHTS):
        self.cards = cards or load_cards()
        self.network = Network(self.cards)
        self.network.load_state_dict(torch.load(weights, weights_only=True))

    @torch.no_grad()
    def act(self, observations, action_masks):
        logits, _ = self.network(torch.tensor(observations), torch.tensor(action_masks != 0))
        return logits.argmax(1).numpy()

    def move(self, view):
        seen = observe_view(view, self.cards, "compact")
        return LAYOUT.moves[self.act(seen["observation"][None], seen["action_mask"][None])[0]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=5_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="the file to write")
    given = parser.parse_args()
    given.weights.parent.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.save(train(given.decisions, given.seed).state_dict(), given.weights)


if __name__ == "__main__":
    main()
