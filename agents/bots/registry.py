"""The names of bots, and `load_bot`: from a name to a bot."""

import importlib.util
import inspect
import os
import pkgutil
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ninecommon.card_pool import BasePool, Cards
from ninecommon.validation import quote, unknown
from ninelives_agents.bots.base import Bot
from ninelives_agents.bots.lenient import LenientBot
from ninelives_agents.core.games import (
    DEFAULT_GAME,
    GAMES,
    Ability,
    describe,
    game_of,
    game_package,
)
from ninelives_agents.core.options import yes_or_no
from ninelives_agents.policy.manifest import (
    find_policy,
    is_lookahead,
    read_manifest,
    shipped_lookaheads,
    shipped_policies,
)
from ninelives_agents.policy.tiers_manifest import TIERS_FILE

BASELINES, SEARCH_TIERS = describe(DEFAULT_GAME).baselines, describe(DEFAULT_GAME).search_tiers
SEARCH_PREFIX = "search:"
DIAL = "dial"  # not among `bot_names`, as it needs a rating

_DIAL_BOT = "ninelives_agents.bots.dial:DialBot"
_EXPORTED_BOT = "ninelives_agents.bots.exported:ExportedBot"
_RECALLING_BOT = "ninelives_agents.bots.recalling:RecallingBot"
_RECURRENT_BOT = "ninelives_agents.bots.recalling:RecurrentBot"
_CLASS_NAME = re.compile(r"[\w.]+:[\w.]+")
_LAST_OPTION = re.compile(r"@(\w+)[=:]([^@/\\]*)$")


def bot_names(game: str = DEFAULT_GAME) -> list[str]:
    """The bots that come with the package."""
    about, shipped = describe(game), shipped_policies(game) | shipped_lookaheads(game)
    searchers = (tier for tier, base in about.search_tiers.items() if base in shipped)
    return [*about.baselines, *shipped, *searchers]


def _shipped_bots(game: str) -> list[str]:
    description, every = describe(game), bot_names(game)
    names = [name for name in every if name not in description.baselines]
    has_tiers = set(description.tiers) <= set(names)  # the dial comes with them
    return [*names, DIAL] if has_tiers else names or every


def bot_sources(given: Sequence[str], game: str = DEFAULT_GAME) -> dict[str, str]:
    """By the name that callers use. `mine=runs/7/policy` keeps a path out of their requests."""
    sources: dict[str, str] = {}
    for entry in given or _shipped_bots(game):
        name, _, source = entry.partition("=")
        if not source or not name.replace("-", "_").isidentifier() or os.path.isdir(entry):
            name = source = entry
        if sources.setdefault(name, source) != source:
            raise ValueError(f"--bots: two bots are named {name!r}")
    return sources


def short_name(name: str) -> str:
    """Of a path, the last two parts."""
    return "/".join(Path(name).parts[-2:]) or name


def _number_or_text(text: str) -> int | float | str:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def split_options(name: str) -> tuple[str, dict[str, Any]]:
    """`mcts@rollouts=200` is `mcts` and its options. A folder may have such a name of its own."""
    bare, options = name, {}
    while (found := _LAST_OPTION.search(bare)) and not os.path.isdir(
        bare.removeprefix(SEARCH_PREFIX)
    ):
        if found[1] in options:
            raise ValueError(f"bot {name!r}: the option {found[1]!r} is given twice")
        bare, options[found[1]] = bare[: found.start()], _number_or_text(found[2])
    return bare, options


def tiers_folder(name: str, game: str = DEFAULT_GAME) -> Path | None:
    if name == DIAL:
        return describe(game).policies
    folder = find_policy(name, game)
    return folder if folder and (folder / TIERS_FILE).is_file() else None


def _users_class(name: str) -> Any:
    try:
        bot_class = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"bot {name!r}: {error}") from error
    if not hasattr(bot_class, "move"):
        raise ValueError(f"bot {name!r}: it has no `move` method")
    return bot_class


def _why_unknown(name: str, game: str) -> str:
    if os.path.dirname(name):
        return f"unknown bot {name!r}: there is no such folder"
    known = [*bot_names(game), DIAL]
    for other in GAMES:
        if other != game and name in bot_names(other):
            found = f"it plays {describe(other).title} only"
            return f"bot {name!r}: {found}. {describe(game).title} has {', '.join(known)}"
    reason = unknown("bot", name, known)
    return f"{reason}. It is not an exported policy's folder or a `module:Class` either"


def _class_of_policy(folder: Path, game: str) -> str:
    manifest = read_manifest(folder, game)
    if manifest.width_of("memory"):
        return _RECURRENT_BOT
    return _RECALLING_BOT if manifest.recalls else _EXPORTED_BOT


def _maker(name: str, seed: int | None, pool: BasePool, game: str) -> partial[Bot]:
    """The bot's class, given all but its options."""
    about = describe(game)
    if name in about.baselines:
        return partial(pkgutil.resolve_name(about.baselines[name]), seed, pool, game)
    if folder := tiers_folder(name, game):
        return partial(pkgutil.resolve_name(_DIAL_BOT), folder, seed, pool, game)
    if (folder := find_policy(name, game)) and is_lookahead(folder):
        about.require(Ability.LOOKAHEAD, f"bot {name!r}")
        return partial(pkgutil.resolve_name(about.lookahead_bot), folder, seed, pool)
    if folder:
        return partial(
            pkgutil.resolve_name(_class_of_policy(folder, game)), folder, seed, pool, game
        )
    if name in about.search_tiers or name.startswith(SEARCH_PREFIX):
        base = about.search_tiers.get(name, name.removeprefix(SEARCH_PREFIX))
        folder = find_policy(base, game)
        is_policy = folder and not tiers_folder(base, game)
        # A user's module may be called `search`.
        if is_policy or name in about.search_tiers or not importlib.util.find_spec("search"):
            about.require(Ability.SEARCH, f"bot {name!r}")
            if not is_policy:
                reason = unknown("policy", base, shipped_policies(game))
                raise ValueError(
                    f"bot {name!r}: {reason}. It is not an exported policy's folder either"
                )
            if folder and is_lookahead(folder):
                return partial(pkgutil.resolve_name(about.lookahead_search_bot), folder, seed, pool)
            if folder and read_manifest(folder, game).recalls:
                raise ValueError(f"bot {name!r}: a search cannot use a policy that remembers")
            policy = _maker(base, seed, pool, game)()
            return partial(pkgutil.resolve_name(about.search_bot), policy, seed)
    if _CLASS_NAME.fullmatch(name):
        return partial(_users_class(name), seed=seed, cards=pool)
    raise ValueError(_why_unknown(name, game))


def _check_options(name: str, make: partial[Bot], options: dict[str, Any]) -> None:
    parameters = inspect.signature(make).parameters.values()
    if any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters):
        return
    known = [parameter.name for parameter in parameters if parameter.name not in make.keywords]
    for option in options:
        if not known:
            raise ValueError(f"bot {name!r}: it takes no options, but was given {quote(option)}")
        if option not in known:
            raise ValueError(f"bot {name!r}: {unknown('option', option, known)}")


def load_bot(
    name: str | os.PathLike[str],
    seed: int | None = 0,
    cards: Cards = None,
    game: str | None = None,
    **options: Any,
) -> Bot:
    """A baseline, a shipped policy, an exported policy's folder, `search:POLICY` or `module:Class`.

    Options go to the bot, and may also follow its name: `mcts@rollouts=200`. `dial`, or a folder
    of tiers, takes a `rating`. Without `game`, it plays the game of `cards`, or else Nine Lives.
    With `strict=False`, any bot gets past what it does not know in a view.
    """
    game = game_of(cards, game)
    pool = game_package(game).as_pool(cards)
    if isinstance(name, str):
        bare, in_name = split_options(name)
    else:  # a path is never the name of one of ours
        bare, in_name = os.path.join(os.curdir, name), {}
    if twice := sorted(in_name.keys() & options.keys()):
        raise ValueError(f"bot {name!r}: the option {twice[0]!r} is given twice")
    make, options = _maker(bare, seed, pool, game), options | in_name
    # A user's class may have a `strict` of its own.
    is_ours = "strict" in options and "strict" not in inspect.signature(make).parameters
    if is_ours and not yes_or_no("strict", options.pop("strict")):
        describe(game).require(Ability.LENIENT_VIEWS, "strict")
        return LenientBot(partial(load_bot, bare, seed, game=game, **options), pool)
    if options:
        _check_options(bare, make, options)
    return make(**options)
