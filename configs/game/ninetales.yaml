name: ninetales
commands:                 # in place of their usual defaults; an experiment or an override wins
  train:
    games_on: cpu
    variation: {cards: 0, share: 0.0}
    ppo:
      discount: 1.0       # the move changes seats many times in a turn
      gae_lambda: 0.8
  tiers:
    gap: 0.71
    checks:
      least_gap: 0.65
      against_greedy: 0.75  # the top tier's score
      secret_repeats: 0.9   # the most that two draws of one secret choice may agree
