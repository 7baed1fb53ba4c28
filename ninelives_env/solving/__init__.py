"""A variant that is small enough to list every game of, and what can then be worked out exactly."""
