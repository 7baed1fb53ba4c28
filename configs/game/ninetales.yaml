name: ninetales
training:                 # in place of train.py's defaults; an experiment or an override wins
  games_on: cpu
  variation: {cards: 0, share: 0.0}
  ppo:
    discount: 1.0         # the move changes seats many times in a turn
    gae_lambda: 0.8
