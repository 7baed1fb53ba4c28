# @package _global_
# The quickest start on a CPU. experiment=polish takes its policy further.
decisions: 20_000_000
model: {card_width: 96, score_width: 48, blocks: 1, card_layers: 1, gated: true}
variation: {share: 0.7, renew_every: 12}
coach: {weight: 3.0, final_weight: 0.5, regret: 5.0, drills: 0.15}
ppo:
  minibatches: 16
  learning_rate: 0.008
  final_learning_rate: 0.0002
  init_rate_factor: 0.2
  weight_decay: 0.02
  entropy: 0.02
  final_entropy: 0.01
  gae_lambda: 0.8
league: {share: 0.0}
eval: {opponents: [greedy], games: 1000, every: 2_000_000}
