weight: 0.0               # of a planner's scores for every legal move, beside PPO; 0 for no coach
final_weight: 0.0         # which it falls to in a line, and which a run with init= keeps
