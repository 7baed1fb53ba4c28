defaults:
  - quiet_hydra
  - game: ninelives
  - _self_

agent: default            # random, greedy, default, an exported policy's folder or module:Class
opponent: greedy
games: 2000               # even: each deal is played from both seats
seed: 0
cards: null               # a card file
builtin_cards: true       # false: only that file
decks: null               # null: random legal decks of all classes; or one entry for each seat
yard_rules: []            # null: drawn for each deal
out: results/${now:%Y-%m-%d_%H-%M-%S}
