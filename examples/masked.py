"""The one-seat env with its mask inside the observation, where Tianshou and RLlib want it."""

import gymnasium
import numpy as np
from gymnasium import spaces

import ninelives_env


class MaskedEnv(gymnasium.ObservationWrapper):
    def __init__(self, config=None):
        super().__init__(ninelives_env.single_agent_env("random"))
        mask = spaces.Box(0, 1, (self.action_space.n,), np.float32)
        self.observation_space = spaces.Dict(observations=self.observation_space, action_mask=mask)

    def observation(self, observation):
        mask = self.unwrapped.action_masks().astype(np.float32)
        return {"observations": observation, "action_mask": mask}
