# @package _global_
# Checks the whole pipeline in seconds.
decisions: 100_000
ppo: {games: 256}
eval: {games: 100}
