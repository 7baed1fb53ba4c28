# @package _global_
# About a minute on two cores.
decisions: 2_500_000
eval: {every: 250_000}
