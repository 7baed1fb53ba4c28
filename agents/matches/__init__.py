"""Playing bots against each other, and the statistics of the results."""
