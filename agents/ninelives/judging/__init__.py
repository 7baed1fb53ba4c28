"""Which moves win, stop a lethal Threat or are absurd."""
