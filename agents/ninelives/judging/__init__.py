"""Which moves win, are absurd or would tempt a novice."""
