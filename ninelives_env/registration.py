"""The envs' ids in Gymnasium's and PettingZoo's registries. An id ends in its version."""

from ninecommon import registration

from .network_layout import ENV_VERSION

GYMNASIUM_ID = f"NineLives-v{ENV_VERSION}"
PETTINGZOO_ID = f"ninelives/nine_lives-v{ENV_VERSION}"
LONG_GYMNASIUM_ID = "NineLives-v2"


def register_envs() -> None:
    registration.register_envs("ninelives_env", GYMNASIUM_ID, PETTINGZOO_ID, vector=True)
    registration.register_envs(
        "ninelives_env", LONG_GYMNASIUM_ID, "ninelives/nine_lives-v2", vector=True, version=2
    )
