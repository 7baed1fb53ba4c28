defaults:
  - quiet_hydra
  - _self_

games: 1024               # in a batch
rounds: 5                 # the median is reported
seconds: 1.0              # of each entry in a round
out: results/${now:%Y-%m-%d_%H-%M-%S}
