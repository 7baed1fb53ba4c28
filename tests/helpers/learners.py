"""A tiny run's learner in this process, which saves the command's export."""

import hydra
import torch
from omegaconf import OmegaConf

from commands import ROOT, TINY_RUN
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import PPO
from ninelives_agents.training.ranks import Ranks
from ninelives_env import load_cards


def tiny_options(*overrides):
    with hydra.initialize_config_dir(str(ROOT / "configs"), version_base="1.3"):
        config = hydra.compose("train", [*TINY_RUN, "variation.cards=0", *overrides])
    given = {key: config[key] for key in TrainOptions.model_fields if key in config}
    return TrainOptions(**OmegaConf.to_container(OmegaConf.create(given)))


def tiny_learner(*overrides):
    options = tiny_options(*overrides)
    return Learner(options, load_cards(), Ranks(torch.device("cpu"), options.threads))


def updated(learner, updates):
    ppo = PPO(learner)
    for _ in range(updates):
        ppo.update()
    return learner
