"""RLlib's PPO learner, env runner and action-masking module on the one-seat env.

python -m examples.rllib_ppo
python evaluate.py agent=examples.rllib_ppo:Bot opponent=random

All run in this process. `config.build_algo()` would start a Ray cluster, which asks cloud
metadata addresses where it is, even with usage statistics and the dashboard off.
"""

import os
from pathlib import Path

# Ray reads these as it is imported: start no cluster, stay on loopback, report nothing.
os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner
from ray.rllib.examples.rl_modules.classes.action_masking_rlm import ActionMaskingTorchRLModule

from examples.budget import Budget
from examples.masked import MaskedEnv
from ninelives_agents.bots.features import FeaturesBot

OUT = "runs/rllib"
GAMES, STEPS = 64, 64
NETWORK = {"fcnet_hiddens": [64, 64], "fcnet_activation": "relu", "vf_share_layers": False}


def module_spec():
    env = MaskedEnv()
    spaces = env.observation_space, env.action_space
    return RLModuleSpec(ActionMaskingTorchRLModule, *spaces, model_config=NETWORK)


class Bot(FeaturesBot):
    def __init__(self, seed=None, cards=None, folder=OUT):
        super().__init__(seed, cards)
        self.module = module_spec().build()
        self.module.load_state_dict(torch.load(Path(folder, "weights.pt"), weights_only=True))

    def choose(self, features, legal):
        seen = {"observations": torch.tensor(features), "action_mask": torch.tensor(legal).float()}
        return self.module.forward_inference({"obs": seen})["action_dist_inputs"].argmax(1).numpy()


def main():
    budget = Budget(__doc__, OUT)
    config = (
        PPOConfig()
        .environment(MaskedEnv)
        .env_runners(num_env_runners=0, num_envs_per_env_runner=GAMES)
        .rl_module(rl_module_spec=module_spec())
        .training(lr=1e-3, gamma=1.0, lambda_=0.9, clip_param=0.2, use_kl_loss=False, grad_clip=0.5)
        .debugging(seed=budget.seed)
    )
    runner = SingleAgentEnvRunner(config=config)
    learner = config.build_learner(env=MaskedEnv())
    module = learner.module[DEFAULT_MODULE_ID]
    while budget.remains():
        runner.module.set_state(module.get_state())
        episodes = runner.sample(num_timesteps=GAMES * STEPS)
        decisions = budget.decisions + sum(map(len, episodes))
        rewards = [episode.get_return() for episode in episodes if episode.is_done]
        runner.get_metrics()  # it keeps the finished games until asked
        learner.update(
            episodes=episodes,
            timesteps={"num_env_steps_sampled_lifetime": decisions},
            num_epochs=2,
            minibatch_size=512,
            shuffle_batch_per_epoch=True,
        )
        budget.report(decisions, sum(rewards) / len(rewards))
    torch.save(module.state_dict(), budget.out / "weights.pt")


if __name__ == "__main__":
    main()
