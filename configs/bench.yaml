defaults:
  - quiet_hydra
  - _self_

games: 4096               # in a batch; a vector env has at most 1,024
card_file: null           # also time a batch on this file's cards alone
rounds: 9                 # the entries take turns, and medians are reported
seconds: 0.5              # of each entry in a round, at least
only: []                  # parts of entry names, such as [Batch, Pgx]; empty for all
startup: true             # also time a first compile and a later start
strength:                 # the entries that train from random weights until they score this against greedy
  score: 0.6
  games: 1000             # in each match
  most_seconds: 600       # of training, after which an entry gives up
out: results/${now:%Y-%m-%d_%H-%M-%S}
