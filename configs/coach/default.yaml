weight: 0.0               # of a planner's scores for every legal move, beside PPO; 0 for no coach
final_weight: 0.0         # which it falls to in a line, and which a run with init= keeps
regret: 0.0               # times that weight, on what the policy's moves lose by the coach's scores
drills: 0.0               # the share of decisions turned into near wins, which the coach alone teaches
drills_only: false        # true: it has no say in the decisions that were played
teacher: null             # a look-ahead policy, such as lookahead; null: the evaluation of `scripted`
