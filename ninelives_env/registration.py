"""The envs' ids in Gymnasium's and PettingZoo's registries. Their version is `ENV_VERSION`."""

from ninecommon import registration

from .network_layout import ENV_VERSION

GYMNASIUM_ID = f"NineLives-v{ENV_VERSION}"
PETTINGZOO_ID = f"ninelives/nine_lives-v{ENV_VERSION}"


def register_envs() -> None:
    registration.register_envs("ninelives_env", GYMNASIUM_ID, PETTINGZOO_ID, vector=True)
