# @package _global_
# The main method: the engine says what each move does, and the network learns what that is worth.
# These values made the shipped `lookahead`.
method: lookahead
decisions: 32_000_000
variation: {share: 0.35, renew_every: 60, grammar: whole}
ppo:
  games: 512              # whole games in a rollout; `steps` is not used
  minibatches: 8
  learning_rate: 0.009
  final_learning_rate: 0.0001
  init_rate_factor: 0.25
  weight_decay: 0.03
  entropy: 0.15
  final_entropy: 0.08
  gae_lambda: 0.5         # from one of a seat's bells to its next
  discount: 1.0
  value_weight: 1.0
  max_gradient_norm: 10.0
league: {share: 0.05}
eval: {opponents: [greedy], games: 1000, every: 4_000_000}
