# @package _global_
# About a minute on two cores.
decisions: 2_000_000
eval: {every: 250_000}
