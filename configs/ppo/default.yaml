games: 1024               # played at once by each rank
steps: 16                 # decisions of each game in a rollout
epochs: 1
minibatches: 8
learning_rate: 0.014      # falls in a line to the final one, as does the entropy bonus
final_learning_rate: 0.001
entropy: 0.07
final_entropy: 0.02
gae_lambda: 0.7
clip: 0.2
value_weight: 2.0
max_gradient_norm: 1.0
averaging: 0.05           # the export averages the weights over about this last share of the run
discount: 0.99            # a turn, so that a sure win is taken now
weight_decay: 0.0
init_rate_factor: 0.04    # with init=, on the learning rates; the entropy bonus is the final one
