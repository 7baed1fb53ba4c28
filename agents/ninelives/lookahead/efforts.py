"""How hard each look-ahead bot thinks, as values for the fields of an EFFORT."""

from ninelives_env.engine.constants import MAX_NUMBER

POLICY_ALONE: dict[str, float] = {"width": 0}
QUICK: dict[str, float] = {
    "width": 10, "plans": 3, "rollouts": 12, "turns": 2, "win_moves": 2000, "win_reach": 4,
    "prior": 2, "reach": 0.1, "fade": 0.5, "softness": 1.5,
}  # fmt: skip
DEEP: dict[str, float] = QUICK | {
    "width": 24, "plans": 12, "rollouts": 320, "win_moves": 200_000, "win_reach": MAX_NUMBER,
    "reach": 0.15,
}  # fmt: skip
