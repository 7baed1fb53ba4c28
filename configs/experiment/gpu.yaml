# @package _global_
# Batches large enough to fill a GPU. A starting point: these values have not been tuned on one.
device: cuda
decisions: 200_000_000
ppo: {games: 32768, minibatches: 16}
eval: {every: 20_000_000}
