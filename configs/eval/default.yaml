opponents: [random, greedy]
games: 400                # against each
every: 1_000_000          # decisions
