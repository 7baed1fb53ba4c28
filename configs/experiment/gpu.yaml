# @package _global_
# The large network, in batches that fill a GPU. A starting point: it has never run on one.
defaults:
  - override /model: large

device: cuda
games_on: cuda
compile: true
decisions: 200_000_000
checkpoint_seconds: 120
variation: {cards: 6000}
ppo:
  games: 32768
  minibatches: 16
  learning_rate: 0.006
  final_learning_rate: 0.0002
  init_rate_factor: 0.2
  weight_decay: 0.02
  entropy: 0.04
  final_entropy: 0.01
  gae_lambda: 0.8
league: {share: 0.125}
eval: {every: 100_000_000}
