"""Tianshou's PPO on the one-seat env.

python -m examples.tianshou_ppo
python evaluate.py agent=examples.tianshou_ppo:Bot opponent=random
"""

import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import ProbabilisticActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.utils.torch_utils import policy_within_training_step

from examples.budget import Budget
from examples.masked import MaskedEnv
from examples.networks import ACTIONS, MlpBot, mlp

GAMES, STEPS = 64, 64


class Bot(MlpBot):
    folder = "runs/tianshou"


class Actor(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.network = mlp(ACTIONS)

    def forward(self, seen, state=None, info=None):
        logits = self.network(torch.as_tensor(seen.observations))
        return logits.masked_fill(torch.as_tensor(seen.action_mask) == 0, -1e8), state


class Critic(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.network = mlp(1)

    def forward(self, seen):
        return self.network(torch.as_tensor(seen.observations))


def main():
    budget = Budget(__doc__, Bot.folder)
    envs = DummyVectorEnv([MaskedEnv] * GAMES)
    envs.seed(budget.seed * GAMES)
    policy = ProbabilisticActorPolicy(
        actor=Actor(),
        dist_fn=lambda logits: torch.distributions.Categorical(logits=logits),
        action_space=envs.action_space[0],
        action_scaling=False,
    )
    ppo = PPO(
        policy=policy,
        critic=Critic(),
        optim=AdamOptimizerFactory(lr=1e-3),
        gamma=1.0,
        gae_lambda=0.9,
        ent_coef=0.0,
        max_grad_norm=0.5,
    )
    collector = Collector(ppo, envs, VectorReplayBuffer(GAMES * STEPS, GAMES))
    collector.reset()
    while budget.remains():
        with policy_within_training_step(policy):
            played = collector.collect(n_step=GAMES * STEPS)
            ppo.update(collector.buffer, batch_size=512, repeat=2)
        collector.reset_buffer(keep_statistics=True)
        budget.report(collector.collect_step, played.returns.mean())
    torch.save(policy.actor.network.state_dict(), budget.out / "weights.pt")


if __name__ == "__main__":
    main()
