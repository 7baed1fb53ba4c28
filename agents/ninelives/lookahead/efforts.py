"""How hard each look-ahead bot thinks, as values for the fields of an EFFORT."""

from ninelives_env.engine.constants import MAX_NUMBER

POLICY_ALONE: dict[str, float] = {"width": 0}
QUICK: dict[str, float] = {
    "width": 12, "plans": 4, "rollouts": 16, "turns": 0, "win_moves": 5000, "win_reach": 8,
    "prior": 4, "reach": 0.1, "fade": 0.5, "softness": 1.5,
}  # fmt: skip
DEEP: dict[str, float] = {
    "width": 24, "plans": 12, "rollouts": 320, "turns": 2, "win_moves": 200_000,
    "win_reach": MAX_NUMBER, "prior": 4, "reach": 0.1, "fade": 0.5, "softness": 1.5,
}  # fmt: skip
