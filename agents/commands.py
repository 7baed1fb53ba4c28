"""What the commands share: Hydra, checked options and short errors."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import hydra
import pydantic
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ninelives_env.validation import problems_in

Checked = TypeVar("Checked", bound=pydantic.BaseModel)

_EXTRA_OF = {
    **dict.fromkeys(("torch", "onnx", "safetensors", "tensorboard"), "train"),
    **dict.fromkeys(("fastapi", "starlette", "uvicorn"), "serve"),
}


class Options(pydantic.BaseModel):
    """Defaults live in `configs/`; these classes only check."""

    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )


def checked(model: type[Checked], data: Any) -> Checked:
    try:
        return model.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("\n".join(problems_in(error))) from None


def run_command(command: Callable[[], None]) -> None:
    """Bad input ends in its message. Set HYDRA_FULL_ERROR=1 for the traceback."""
    try:
        command()
    except (ValueError, OSError, OmegaConfBaseException) as error:
        if os.environ.get("HYDRA_FULL_ERROR") == "1":
            raise
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA_OF:
            raise
        remedy = f"pip install '.[{_EXTRA_OF[error.name]}]'"
        sys.exit(f"error: {error.name} is missing. In a checkout, run: {remedy}")
    except KeyboardInterrupt:
        sys.exit(130)


def hydra_command(config_name: str) -> Callable[[Callable[[Any], None]], Callable[[], None]]:
    """Make a function of a plain dict into a command that takes Hydra overrides."""

    def decorate(function: Callable[[Any], None]) -> Callable[[], None]:
        @functools.wraps(function)
        def task(config: DictConfig) -> None:
            plain = functools.partial(OmegaConf.to_container, resolve=True, throw_on_missing=True)
            run_command(lambda: function(plain(config)))

        return hydra.main("pkg://ninelives_agents.configs", config_name, version_base="1.3")(task)

    return decorate
