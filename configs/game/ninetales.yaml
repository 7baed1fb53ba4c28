name: ninetales
commands:                 # in place of their usual defaults; an experiment or an override wins
  train:
    decisions: 14_000_000
    games_on: cpu
    variation: {cards: 0, share: 0.0}
    league: {share: 0.1}
    eval: {every: 2_000_000}
    ppo:
      games: 768
      steps: 24
      entropy: 0.03
      final_entropy: 0.008  # what is left keeps its secret choices mixed
      discount: 1.0       # the move changes seats many times in a turn
      gae_lambda: 0.8
  tiers:
    gap: 0.71
    checks:
      least_gap: 0.65
      against_greedy: 0.75  # the top tier's score
      secret_repeats: 0.9   # the most that two draws of one secret choice may agree
