games: 1024               # played at once
steps: 32                 # decisions of each game in a rollout
epochs: 1
minibatches: 16
learning_rate: 0.002      # falls in a line to the final one, as does the entropy bonus
final_learning_rate: 0.0001
entropy: 0.05
final_entropy: 0.005
gae_lambda: 0.9
clip: 0.2
value_weight: 1.0
max_gradient_norm: 1.0
muon: false
averaging: 0.05
