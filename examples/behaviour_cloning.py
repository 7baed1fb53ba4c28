"""Learn to copy the moves in a dataset, reading it from disk a piece at a time.

ninelives record agent=greedy games=5000 skip_forced=true out=runs/games
python -m examples.behaviour_cloning runs/games/games.parquet
python evaluate.py agent=examples.behaviour_cloning:Bot opponent=random
"""

import argparse
from pathlib import Path

import torch

from examples.networks import ACTIONS, MlpBot, mlp
from ninelives_agents.datasets.parquet import Dataset
from ninelives_env import features_of


class Bot(MlpBot):
    folder = "runs/clone"


def minibatches(dataset, held_out):
    """Every tenth game is held out. Forced moves teach nothing, and would flatter the score."""
    for piece in dataset.batches(32_768):
        wanted = ((piece["game"] % 10 == 0) == held_out) & (piece["action_mask"].sum(1) > 1)
        kept = torch.from_numpy(wanted.nonzero()[0])
        for rows in kept[torch.randperm(len(kept))].split(256) if len(kept) else ():
            seen, mask, action = (
                piece[k][rows.numpy()] for k in ("observation", "action_mask", "action")
            )
            yield map(torch.from_numpy, (features_of(seen, dataset.cards), mask == 0, action))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--out", type=Path, default=Bot.folder)
    given = parser.parse_args()
    torch.manual_seed(0)
    dataset, network = Dataset(given.dataset), mlp(ACTIONS)
    optimiser = torch.optim.Adam(network.parameters(), 2e-3)
    for epoch in range(given.epochs):
        for features, illegal, actions in minibatches(dataset, held_out=False):
            logits = network(features).masked_fill(illegal, -torch.inf)
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(logits, actions.long()).backward()
            optimiser.step()
        agreed = [
            network(features).masked_fill(illegal, -torch.inf).argmax(1) == actions
            for features, illegal, actions in minibatches(dataset, held_out=True)
        ]
        print(f"epoch {epoch + 1}: {torch.cat(agreed).float().mean():.1%} of held-out moves")
    given.out.mkdir(parents=True, exist_ok=True)
    torch.save(network.state_dict(), given.out / "weights.pt")


if __name__ == "__main__":
    main()
