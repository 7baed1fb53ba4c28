# @package _global_
# Checks the whole pipeline in seconds.
decisions: 150_000
eval: {games: 100}
