# @package _global_
# With init=, after a coached run or on new cards: PPO goes past the coach, who keeps only the drills.
decisions: 16_000_000
variation: {share: 0.6, renew_every: 12}
coach: {weight: 0.25, final_weight: 0.25, regret: 2.0, drills: 0.1, drills_only: true}
ppo:
  learning_rate: 0.008
  final_learning_rate: 0.0002
  init_rate_factor: 0.25
  weight_decay: 0.02
  entropy: 0.01
  final_entropy: 0.01
  gae_lambda: 0.8
league: {share: 0.0}
eval: {opponents: [greedy], games: 1000, every: 2_000_000}
