defaults:
  - quiet_hydra
  - _self_

run_dir: ???
out: ???                  # its five tiers and tiers.json are replaced, and nothing else
network: null             # the run's own module:Class, if it has one
cards: null               # a card file; null: the cards that the run trained on
builtin_cards: true       # false: only that file
seed: 0
threads: null             # null: all cores
cache: null               # a folder that keeps what was taught, for another try with other checks

gap: 0.66                 # the score that each tier is fitted to make against the one below
select_games: 1000        # against each of the run's last two snapshots
fit_games: 6000           # for each gap

least_blocks: 2           # a shallower network is deepened to this model.blocks before it is taught
finish:                   # the course that makes expert
  updates: 3000
  games: 1024             # played at once, a move an update
  minibatch: 512
  learning_rate: 0.002    # falls in a line to 0
  plain_share: 0.15       # of the positions in which the student is right, kept as examples
  varied_share: 0.1       # of decks, so that it does not forget how to read new cards
weaken:                   # the course that makes the other four
  updates: 1500
  games: 1024
  minibatch: 512
  learning_rate: 0.004
  plain_share: 0.1
  varied_share: 0.1

checks:
  games: 2000             # between neighbours; half as many in the other rated matches
  least_gap: 0.62
  gap_spread: 0.08        # between the widest gap and the narrowest
  class_lead: 0.0         # with each class, a tier's score less that of the one below
  against_random: 0.75    # beginner's score
  against_source: 0.48    # expert's, against the run's own policy: even, less the noise
  absurd_rate: 0.005      # a turn
  wins_taken: 0.99        # of those one move away, from medium up
  dial_elo: 50
  model_bytes: 2_000_000
