"""What the tests' commands would each load for themselves. It must start no thread."""

from importlib import import_module

from ninelives_agents import load_bot
from ninelives_agents.core.games import GAMES, game_package

for module in (
    *("torch._dynamo", "torch.distributed.run", "torch.onnx", "torch.utils.tensorboard", "onnx"),
    *("ninelives_agents.apps.commands.train", "ninelives_agents.apps.commands.evaluate"),
):
    import_module(module)

for name in GAMES:
    batch = game_package(name).Batch(1)
    batch.step(load_bot("greedy", game=name).act(batch.observation, batch.action_mask))
