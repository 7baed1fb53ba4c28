"""TorchRL's PPO on the vector env.

python -m examples.torchrl_ppo
python evaluate.py agent=examples.torchrl_ppo:Bot opponent=random
"""

import torch
from tensordict.nn import TensorDictModule, TensorDictSequential
from torchrl.collectors import Collector
from torchrl.data import Binary
from torchrl.envs import GymWrapper, default_info_dict_reader
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import ninelives_env
from examples.budget import Budget
from examples.networks import ACTIONS, MlpBot, mlp

GAMES, STEPS = 64, 64


class Bot(MlpBot):
    folder = "runs/torchrl"


def main():
    budget = Budget(__doc__, Bot.folder)
    games = ninelives_env.vector_env(GAMES, "random", autoreset_mode="Disabled")
    env = GymWrapper(games, categorical_action_encoding=True)
    mask = Binary(shape=(GAMES, ACTIONS), dtype=torch.int8)
    env.set_info_dict_reader(default_info_dict_reader(["action_mask"], [mask]))
    env.set_seed(budget.seed)
    network = mlp(ACTIONS)
    actor = ProbabilisticActor(
        TensorDictSequential(
            TensorDictModule(network, ["observation"], ["logits"]),
            TensorDictModule(lambda mask: mask.bool(), ["action_mask"], ["mask"]),
        ),
        in_keys=["logits", "mask"],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(mlp(1))
    advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic, average_gae=True)
    ppo = ClipPPOLoss(actor, critic, entropy_bonus=False)
    optimiser = torch.optim.Adam(ppo.parameters(), 1e-3)
    for played in Collector(
        env, actor, frames_per_batch=GAMES * STEPS, auto_register_policy_transforms=False
    ):
        with torch.no_grad():
            steps = advantage(played).reshape(-1).exclude("next")
        for _ in range(2):
            for rows in torch.randperm(len(steps)).split(512):
                losses = ppo(steps[rows])
                optimiser.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"]).backward()
                torch.nn.utils.clip_grad_norm_(ppo.parameters(), 0.5)
                optimiser.step()
        rewards = played["next", "reward"][played["next", "done"]]
        budget.report(budget.decisions + len(steps), rewards.mean().item())
        if not budget.remains():
            break
    torch.save(network.state_dict(), budget.out / "weights.pt")


if __name__ == "__main__":
    main()
