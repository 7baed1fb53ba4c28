"""From the words that people type to Hydra's overrides, and from its errors back to their words."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_origin

from hydra._internal.utils import get_args_parser
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import ConfigAttributeError, ConfigKeyError

from ninecommon.validation import nearest
from ninecommon.yaml_file import read_yaml
from ninelives_agents.core.options import leaves

CONFIGS = "pkg://ninelives_agents.configs"
# The keys that take a path or a name, also under `train.` as `evaluate` passes them on.
_TEXT_KEYS = {
    *("out", "run_dir", "resume", "config", "cache", "cards", "suite", "network"),
    *("agent", "opponent", "start", "hooks", "anchor", "init", "hydra.run.dir", "hydra.sweep.dir"),
}
_LIST_KEYS = {"bots", "decks", "only", "attackers", "eval.opponents"}
_LIST_KEYS_OF = {"train": _LIST_KEYS | {"opponent"}}

_HOME = re.compile(r"((?:[\w-]+=){0,2}(?:search:)?)(~(?:[\w.-]*[/\\].*)?)", re.DOTALL)
# A quoted entry and an escaped character are matched only to be passed over.
_PUNCTUATION = re.compile(r"""(?<![^\[(,])\s*(['"])(?:\\.|.)*?\1|\\.|[][(){},]""")


def with_home(word: str) -> str:
    """Expands `~`, which shells leave alone in quotes, and some after `key=`."""
    found = _HOME.fullmatch(word)
    return found[1] + os.path.expanduser(found[2]) if found else word


def quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()


def _entries(text: str) -> list[str]:
    """Split at the commas that are outside any brackets and quotes."""
    entries, start, depth = [], 0, 0
    for mark in _PUNCTUATION.finditer(text):
        depth += (mark[0] in ("[", "(", "{")) - (mark[0] in ("]", ")", "}"))
        if mark[0] == "," and depth == 0:
            entries.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*entries, text[start:].strip()]


def _as_text(value: str, takes_list: bool) -> str:
    """Quotes each entry that Hydra would refuse, or would read as something other than text."""
    if len(entries := _entries(value)) > 1:
        return ",".join(_as_text(entry, takes_list) for entry in entries)
    if takes_list and value.startswith("[") and value.endswith("]"):
        return f"[{_as_text(value[1:-1], takes_list)}]"
    if value.startswith("choice(") and value.endswith(")"):  # it would drop our quotes
        return _as_text(value.removeprefix("choice(")[:-1].strip(), takes_list)
    try:
        override = OverridesParser.create().parse_override(f"key={value}")
    except HydraException:
        return quoted(with_home(value))
    if override.is_sweep_override() or (read := override.value()) is None:
        return value
    text = with_home(read if isinstance(read, str) else value)
    return value if text == read else quoted(text)


def _override(word: str, sweeping: bool, command: str) -> str:
    key, equals, value = word.partition("=")
    bare = key.lstrip("+").removeprefix("train.")
    if not equals or bare not in _TEXT_KEYS | _LIST_KEYS:
        return word
    if bare == "resume" and value.lower() in ("true", "false"):  # `evaluate`'s is a switch
        return word
    takes_list = bare in _LIST_KEYS_OF.get(command, _LIST_KEYS)
    if (
        ("," in value or value.startswith("["))
        and not sweeping
        and os.path.exists(with_home(value))
    ):
        return f"{key}={quoted(with_home(value))}"
    return f"{key}={_as_text(value, takes_list)}"


def _saved_config(given: argparse.Namespace) -> str | None:
    """A run's `config.yaml`, if Hydra's own flags name one. Hydra could not compose it."""
    folder, name = given.config_path or given.config_dir, given.config_name or ""
    path = Path(with_home(folder or ""), f"{name.removesuffix('.yaml')}.yaml")
    keys = read_yaml(path) if folder and path.name == "config.yaml" and path.is_file() else None
    is_saved = isinstance(keys, dict) and "ppo" in keys and not {"resume", "defaults"} & {*keys}
    return str(path) if is_saved else None


def hydra_arguments(words: Sequence[str], command: str = "") -> list[str]:
    """With paths and names kept as typed, and the flags last, as Hydra takes none in between."""
    given = get_args_parser().parse_intermixed_args(words)
    flags = [word for word in words if word not in (*given.overrides, "--")]
    if saved := _saved_config(given):
        given.overrides.append(f"config={saved}")
        flags += ["--config-path", CONFIGS, "--config-name", "train"]  # the last of each counts
    return [*(_override(word, given.multirun, command) for word in given.overrides), *flags]


def _may_be_added(model: Any, key: str) -> bool:
    """Whether the command takes `+key`: its options list the key, or take any key there."""
    first, _, rest = key.partition(".")
    field = getattr(model, "model_fields", {}).get(first)
    if field is None:
        return first in ("hydra", "network_args")
    return not rest or get_origin(field.annotation) is dict or _may_be_added(field.annotation, rest)


def _spelled_out(name: str, options: dict[str, Any]) -> str | None:
    """The key that `name` is the initials of, or the last part of: `lr` is `ppo.learning_rate`."""
    for key, _ in leaves(options):
        last = key.rpartition(".")[2]
        if name == last or ("_" in last and name == "".join(word[:1] for word in last.split("_"))):
            return key
    return None


def explain(error: HydraException, model: Any) -> str:
    """Hydra advises `+key` for any key that it lacks, though the command would refuse most."""
    cause: Any = error.__cause__
    if not isinstance(cause, ConfigAttributeError | ConfigKeyError):
        return str(error)
    typed = re.match(r"Could not override '(.*)'", str(error))
    if not typed or _may_be_added(model, typed[1]):
        return str(error)
    group, dot, name = str(cause.full_key).rpartition(".")
    options: Any = OmegaConf.to_container(cause.parent_node)
    known = {str(key): value for key, value in options.items() if key != "hydra"}
    message = f"unknown option {typed[1]!r}"
    if near := nearest(name, known) or _spelled_out(name, known):
        message += f"; the nearest is {group + dot + near!r}"
    return f"{message}. {f'{group} has' if group else 'The options are'}: {', '.join(known)}"
