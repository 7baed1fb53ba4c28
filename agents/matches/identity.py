"""Checking a bot before the games, and a hash that tells it from another of the same name."""

import os
import pkgutil
import site
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.events import events_for
from ninecommon.memory import remembers, rows_among
from ninelives_agents.bots.registry import SEARCH_PREFIX, bot_names, load_bot, split_options
from ninelives_agents.core.games import describe
from ninelives_agents.core.hashes import digest, hash_of_files, hash_of_packages
from ninelives_agents.core.processes import Fault, Remote
from ninelives_agents.matches.chunks import Condition, deal
from ninelives_agents.matches.players import BotHost, Rules, is_users_bot
from ninelives_agents.policy.manifest import Manifest

_WARM_UP_MOVES = 10  # past the opening
_NOT_THE_BOTS = ("/proc/", "/sys/", "/dev/", "/etc/")


class _Inspector(BotHost):
    """Notes the user's own files that importing and building a bot read."""

    def find(self, name: str) -> str:
        bot_names()  # what `load_bot` imports for these is not the user's
        self._known = set(sys.modules)
        self._opened: set[str] = set()
        sys.addaudithook(self._on_event)
        try:
            bot_class = pkgutil.resolve_name(name)
        except (ImportError, AttributeError) as error:
            raise Fault("raised", str(error)) from None
        if not hasattr(bot_class, "move"):
            raise Fault("raised", "it has no `move` method")
        self._homes = name.partition(":")[0], getattr(bot_class, "__module__", "")
        return self._hash()

    def build(self, name: str, rules: Rules) -> str:
        self.load(name, 0, rules.cards, rules.game)
        return self._hash()

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        is_path = event == "open" and not isinstance(arguments[0], int)
        if is_path and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self._opened.add(os.path.abspath(os.fsdecode(arguments[0])))

    def _hash(self) -> str:
        def sources(modules: Iterable[str]) -> set[str]:
            return {str(getattr(sys.modules.get(name), "__file__", "")) for name in modules}

        libraries = (sysconfig.get_path("stdlib"), *site.getsitepackages(), *_NOT_THE_BOTS)
        read = self._opened | sources(set(sys.modules) - self._known)
        own = {path for path in read if not path.startswith(libraries)} | sources(self._homes)
        paths = (Path(path) for path in own if os.path.isfile(path))
        return hash_of_files(path for path in paths if "__pycache__" not in path.parts)


def _identify_users_bot(name: str, rules: Rules) -> str:
    inspector = Remote(_Inspector(), [name], rules.game)
    try:
        try:
            inspector.call("warm_up", rules)
            found = inspector.call("find", split_options(name)[0], seconds=rules.load_seconds)
        except Fault as fault:
            hint = ". Nor is it a search over a policy" if name.startswith(SEARCH_PREFIX) else ""
            raise ValueError(f"bot {name!r}: {fault.cause}{hint}") from None
        with suppress(Fault):  # it will forfeit its games
            found = inspector.call("build", name, rules, seconds=rules.load_seconds)
        return found
    finally:
        inspector.kill()


def warmed_up(name: str, batch: BaseBatch) -> Any:
    """One of our bots, after a few moves that compile or load its kernels."""
    bot: Any = load_bot(name, 0, batch.cards)
    batch.keep_events(events := events_for(bot))
    for _ in range(_WARM_UP_MOVES):
        rows = np.arange(1 if remembers(bot) else len(batch))
        bot.act(*rows_among(batch, rows, batch.version, events))
        batch.step(batch.random_actions())
    return bot


def identify(name: str, rules: Rules, condition: Condition) -> str:
    """Also plays a few moves, so that kernels are compiled once and not in every worker."""
    batch = deal(rules, condition, 1, 0)
    if is_users_bot(name):
        batch.game(0).view(0)
        return _identify_users_bot(name, rules)
    bot = warmed_up(name, batch)
    parts = (bot, *vars(bot).values())  # a search holds its policy
    models = [p.manifest.model_dump(exclude_unset=True) for p in parts if hasattr(p, "manifest")]
    code = hash_of_packages("ninelives_agents.bots", *describe(rules.game).bot_code)
    is_onnx = isinstance(getattr(bot, "manifest", None), Manifest)
    files_say_all = is_onnx and not split_options(name)[1]
    return digest(models if files_say_all else [name, code, models])
