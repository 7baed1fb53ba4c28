"""From a training run to calibrated difficulty tiers."""
