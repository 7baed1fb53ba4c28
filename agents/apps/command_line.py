"""What the commands share: Hydra, checked options and short errors."""

import argparse
import functools
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ninecommon.console import complain, escape_unshowable_letters, say
from ninecommon.files import error_text, writing
from ninecommon.validation import printable
from ninelives_agents.apps.ladder.database import LADDER_FILE
from ninelives_agents.apps.overrides import CONFIGS, explain, hydra_arguments, with_home
from ninelives_agents.apps.sweeps import can_be_planned, job_folder, jobs_ahead
from ninelives_agents.core.games import DEFAULT_GAME, GAMES
from ninelives_agents.core.options import Options, checked

A_LIST: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}  # for add_argument
_FULL_ERROR = "HYDRA_FULL_ERROR"
_EXTRA_OF = {
    **dict.fromkeys(("torch", "onnx", "safetensors", "tensorboard"), "train"),
    **dict.fromkeys(("fastapi", "starlette", "uvicorn"), "serve"),
    "pyarrow": "datasets",
}


def run_command(command: Callable[[], None]) -> None:
    """Bad input ends in its message. Set HYDRA_FULL_ERROR=1 for the traceback."""
    escape_unshowable_letters()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {printable(message)}\n"
    try:
        command()
    except (ValueError, OSError, OmegaConfBaseException) as error:
        if os.environ.get(_FULL_ERROR) == "1":
            raise
        sys.exit(printable(f"error: {error_text(error)}", lines=True))
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA_OF:
            raise
        extra = _EXTRA_OF[error.name]
        sys.exit(
            f"error: {error.name} is missing. In a checkout, run: pip install '.[{extra}]'\n"
            f"Otherwise: pip install 'ninelives-rl[{extra}] @ URL', with the wheel's or git URL"
        )
    except KeyboardInterrupt:
        sys.exit(130)


def between(kind: type, least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise argparse.ArgumentTypeError(f"expected {least:g} to {most:g}, not {text}")
        return kind(text)

    return number


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def add_number(
        self, flag: str, default: float | None, least: float, most: float, meaning: str
    ) -> None:
        kind = between(float if isinstance(default, float) else int, least, most)
        meaning += "" if default is None else f" (default: {default:g})"
        self.add_argument(flag, metavar="N", type=kind, default=default, help=meaning)

    def add_game_options(self, default: str | None = DEFAULT_GAME, cards: bool = True) -> None:
        add = self.add_argument
        meaning = f"also written game=NAME (default: {default or 'every game'})"
        add("--game", type=str.lower, choices=GAMES, default=default, help=meaning)
        if cards:
            add("--cards", metavar="FILE", help="a card file, read on top of the built-in cards")
            add("--no-builtin-cards", action="store_true", help="use only that file's cards")
            add("--variant", metavar="NAME", help="mini: the small game, in place of cards")

    def add_home_options(self) -> None:
        self.add_argument(
            "--home",
            metavar="FOLDER",
            default=os.environ.get("NINELIVES_HOME") or "~/.ninelives",
            help="for the ladder, matches and replays (default: $NINELIVES_HOME, or ~/.ninelives)",
        )
        meaning = f"the ladder's file (default: {LADDER_FILE} in the home folder)"
        self.add_argument("--ladder", metavar="FILE", help=meaning)

    def parse_options(self, arguments: Sequence[str] | None) -> argparse.Namespace:
        """Also takes an option as `key=value`, as the Hydra commands do.

        After a flag that takes a list only `game=`, `variant=` and `strict=` are read so, as the
        rest would be `NAME=BOT`.
        """
        flags = {*(f"game={game}" for game in GAMES), "variant=mini", "strict=true", "strict=false"}
        given = sys.argv[1:] if arguments is None else arguments
        words = [
            f"--{word.lower()}" if word.lower() in flags else with_home(word) for word in given
        ]
        options, strays = self.parse_known_intermixed_args(words)
        pairs = {
            word
            for word in (*strays, *getattr(options, "names", ()))
            if "=" in word
            and word.partition("=")[0].replace("-", "_") in vars(options)
            and not os.path.exists(word)  # as in seed=1/policy
        }
        return self.parse_intermixed_args(
            [f"--{word}" if word in pairs else word for word in words]
        )


def _job_options(config: DictConfig) -> Any:
    plain: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    key = "out" if "out" in config else "run_dir"
    if plain[key] is not None:
        plain[key] = job_folder(config, key)
    return plain


def _checked_sweep(first: DictConfig, model: type[Options]) -> Iterator[Any]:
    for overrides, config in jobs_ahead(first):
        try:
            plain = _job_options(config)
            checked(model, {key: plain[key] for key in model.model_fields if key in plain})
        except ValueError as error:
            raise ValueError(f"in the job {overrides}:\n{error}") from None
        yield plain


def _run_hydra(job: Callable[[DictConfig], None], config_name: str, model: Any) -> None:
    full_error = os.environ.get(_FULL_ERROR, "0")

    def task(config: DictConfig) -> None:
        os.environ[_FULL_ERROR] = full_error
        run_command(lambda: job(config))

    sys.argv[1:] = hydra_arguments(sys.argv[1:], config_name)
    os.environ[_FULL_ERROR] = "1"  # until a job starts, so that Hydra leaves its errors to us
    try:
        with writing("multirun.yaml"):  # the one file that Hydra writes for us
            hydra.main(CONFIGS, config_name, version_base="1.3")(task)()
    except HydraException as error:
        if full_error == "1":
            raise
        complain(f"error: {explain(error, model)}")
        sys.exit(1)
    finally:
        os.environ[_FULL_ERROR] = full_error


def hydra_command(
    config_name: str,
    model: type[Options] | None = None,
    plan: Callable[[Iterable[Any]], None] | None = None,
) -> Callable[[Callable[[Any], None]], Callable[[], None]]:
    """Make a function of a plain dict into a command that takes Hydra overrides.

    `model` checks all the jobs of a sweep before the first one runs, and `plan` is then given them.
    """

    def decorate(function: Callable[[Any], None]) -> Callable[[], None]:
        def job(config: DictConfig) -> None:
            if model:
                take = plan if plan and can_be_planned() else list
                take(_checked_sweep(config, model))
            plain = _job_options(config)
            if (settings := HydraConfig.get()).mode == RunMode.MULTIRUN:
                say(f"Job {settings.job.num}: {' '.join(settings.overrides.task)}")
            function(plain)

        @functools.wraps(function)
        def main(cfg_passthrough: DictConfig | None = None) -> None:
            if cfg_passthrough is None:
                run_command(lambda: _run_hydra(job, config_name, model))
            else:  # from another Hydra app, as `hydra.main` allows
                run_command(lambda: job(cfg_passthrough))

        return main

    return decorate
