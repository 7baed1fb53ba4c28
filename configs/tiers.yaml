defaults:
  - quiet_hydra
  - _self_

out: ???                  # its five tiers, lookahead, tiers.json and report.html are replaced, and nothing else
cards: null               # a card file; null: the built-in cards, or those of run_dir
builtin_cards: true       # false: only that file
start: null               # the exported policy that the tiers are taught from; null: expert
run_dir: null             # a run of your own. A plain one replaces start, and a look-ahead one the teacher
network: null             # its module:Class, if it has one
seed: 0
threads: null             # null: all cores
cache: null               # a folder that keeps finished steps for good; null: out keeps them until it succeeds

gap: 0.66                 # the score that each tier is fitted to make against the one below
select_games: 1000        # against each of a plain run's last two snapshots
fit_games: 6000           # for each gap
style_games: 2000         # for each level of each of the look-ahead bot's styles

tune:                     # the look-ahead bot's training, if the cards are new to it
  decisions: 4_000_000
  varied_share: 0.1       # of decks, so that it does not forget how to read other cards

least_blocks: 2           # a shallower network is deepened to this model.blocks before it is taught
foresight_width: 96       # and one with no model.foresight_width gains this
teach:
  updates: 6000
  games: 512              # played at once, a move an update
  minibatch: 1024
  learning_rate: 0.002    # falls in a line to 0
  plain_share: 0.4        # of the positions in which the student is right, kept as examples
  varied_share: 0.1
# Earlier names for teach. Their updates add up.
finish: &earlier {updates: null, games: null, minibatch: null, learning_rate: null, plain_share: null, varied_share: null}
weaken: *earlier

checks:
  games: 2000             # between neighbours; half as many in the other rated matches
  least_gap: 0.62
  gap_spread: 0.08        # between the widest gap and the narrowest
  class_lead: 0.0         # with each class, a tier's score less that of the one below
  against_random: 0.75    # beginner's score
  against_source: 0.48    # expert's, against the policy that it was taught from: even, less the noise
  absurd_rate: 0.005      # a turn
  wins_taken: 0.99        # of those one move away, from medium up
  threats_stopped: 0.98   # of the lethal Threats that one move would stop, from medium up
  threats_stopped_if_weak: 0.9
  dial_elo: 50
  model_bytes: 2_000_000
