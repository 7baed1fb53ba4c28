"""A game as a person is shown it: what lies on the table, what may be done, what just happened."""
