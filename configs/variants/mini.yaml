commands:                 # with variant=mini, in place of their usual defaults; an experiment or an override wins
  train:
    decisions: 400_000
    yard_rules: []
    variation: {cards: 0, share: 0.0}
    league: {share: 0.0}
    eval: {every: 100_000}
    model: {card_width: 32, pointer_width: 32, score_width: 16, trunk_width: 64, summary_width: 32}
    ppo:
      games: 512
      steps: 4            # about a game
      minibatches: 4
      entropy: 0.25
      final_entropy: 0.15 # less, and self-play goes round in circles
      averaging: 0.3
      discount: 1.0
