"""sb3-contrib's MaskablePPO on the one-seat env.

python -m examples.sb3_ppo
python evaluate.py agent=examples.sb3_ppo:Bot opponent=random
"""

from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env

import ninelives_env
from examples.budget import Budget
from ninelives_agents.bots.features import FeaturesBot

OUT = "runs/sb3"
GAMES, STEPS = 64, 64
NETWORK = {"net_arch": [64, 64], "activation_fn": torch.nn.ReLU}


class Bot(FeaturesBot):
    def __init__(self, seed=None, cards=None, folder=OUT):
        super().__init__(seed, cards)
        env = ninelives_env.single_agent_env("random")
        spaces = env.observation_space, env.action_space
        self.policy = MaskableActorCriticPolicy(*spaces, lambda _: 0.0, **NETWORK)
        self.policy.load_state_dict(torch.load(Path(folder, "weights.pt"), weights_only=True))

    def choose(self, features, legal):
        return self.policy.predict(features, action_masks=legal, deterministic=True)[0]


def main():
    budget = Budget(__doc__, OUT)
    envs = make_vec_env(lambda: ninelives_env.single_agent_env("random"), GAMES, budget.seed)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        learning_rate=1e-3,
        n_steps=STEPS,
        batch_size=512,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.9,
        policy_kwargs=NETWORK,
        stats_window_size=500,
        seed=budget.seed,
        device="cpu",
    )
    while budget.remains():
        model.learn(GAMES * STEPS, reset_num_timesteps=False)
        budget.report(model.num_timesteps, np.mean([game["r"] for game in model.ep_info_buffer]))
    torch.save(model.policy.state_dict(), budget.out / "weights.pt")


if __name__ == "__main__":
    main()
