"""A suite: a folder with opponents, conditions, decks and cards that no patch can move."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from ninecommon.card_pool import BasePool
from ninecommon.deck_file import deck_text
from ninecommon.formats import read_yaml_model
from ninecommon.validation import Model, unknown, word_key
from ninelives_agents.core.games import DEFAULT_GAME, check_game, describe, game_package
from ninelives_agents.core.hashes import digest
from ninelives_agents.core.options import Games
from ninelives_agents.evaluation.options import MAX_BOTS
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.matches.players import is_users_bot

SUITE_FORMAT = 1
SUITE_FILE = "suite.yaml"
SHIPPED = describe(DEFAULT_GAME).suites
DEFAULT_SUITE = "standard"
_MAX_CONDITIONS = 100
_MAX_DECKS = 1000


class Opponent(Model):
    bot: str
    share: Annotated[float, Field(gt=0, le=100)] = 1


class _Condition(Model):
    name: str
    decks: str
    yard_rules: tuple[str, ...] = ()
    games: Games


class SuiteFile(Model):
    format: int = SUITE_FORMAT
    game: Annotated[str, AfterValidator(word_key)] = DEFAULT_GAME
    name: str
    version: str
    cards: str = "cards.yaml"
    opponents: Annotated[tuple[Opponent, ...], Field(min_length=1, max_length=MAX_BOTS)]
    anchor: str | None = None
    conditions: Annotated[tuple[_Condition, ...], Field(min_length=1, max_length=_MAX_CONDITIONS)]
    tactics: bool = False


@dataclass(frozen=True)
class Suite:
    folder: Path
    file: SuiteFile
    cards: BasePool

    def deck_files(self, name: str) -> list[Path]:
        """A set of decks is a folder under `decks`."""
        sets = sorted(path.name for path in self.folder.glob("decks/*") if path.is_dir())
        if name not in sets:
            raise ValueError(f"{self.folder / 'decks'}: {unknown('set of decks', name, sets)}")
        folder = self.folder / "decks" / name
        files = sorted(folder.glob("[!.]*.[tT][xX][tT]"))
        if not 0 < len(files) <= _MAX_DECKS:
            raise ValueError(f"{folder}: expected 1 to {_MAX_DECKS:,} .txt decks, not {len(files)}")
        return files

    def _parsed(self, text: str, source: str) -> Any:
        return game_package(self.file.game).parse_deck(text, source, self.cards)

    def decks(self, name: str) -> Any:
        """A `decks` argument by which each seat draws from that set."""
        texts = {path: deck_text(path) + "\n" for path in self.deck_files(name)}
        for path, text in texts.items():
            self._parsed(text, str(path))  # here, an error can name the file
        return [list(texts.values())] * 2

    def conditions(self) -> list[tuple[Condition, int]]:
        """Each with its games."""
        return [
            (Condition(entry.name, self.decks(entry.decks), entry.yard_rules), entry.games)
            for entry in self.file.conditions
        ]

    def summary(self) -> dict[str, str]:
        """The hash changes with anything that affects play, and not with how a file was typed."""
        decks = [
            [self._parsed(text, "decks") for text in self.decks(entry.decks)[0]]
            for entry in self.file.conditions
        ]
        heading_of, names = describe(self.file.game).heading_of, self.cards.names
        lists = [[(heading_of(d), [names[r] for r in d.rows]) for d in s] for s in decks]
        content = [self.file.model_dump(exclude={"cards", "game"}), self.cards.hash, lists]
        return {"name": self.file.name, "version": self.file.version, "hash": digest(content)}


def _suite_path(name: str, game: str) -> Path:
    folder = describe(game).suites
    shipped = sorted(path.parent.name for path in folder.glob(f"*/{SUITE_FILE}"))
    path = folder / name if name in shipped else Path(name)
    if not path.exists():
        raise ValueError(f"suite: no such folder, and {unknown('suite', name, shipped)}")
    return path / SUITE_FILE if path.is_dir() else path


def _read_file(path: Path) -> SuiteFile:
    file = read_yaml_model(path, SuiteFile, SUITE_FORMAT)
    bots = [opponent.bot for opponent in file.opponents]
    for field, names in ("opponents", bots), ("conditions", [c.name for c in file.conditions]):
        if len(set(names)) < len(names):
            raise ValueError(f"{path}: {field}: {max(names, key=names.count)!r} is given twice")
    for bot in filter(is_users_bot, bots):
        reason = "a suite runs no code; name it on the command line, with opponent= or bots="
        raise ValueError(f"{path}: opponents: {bot!r}: {reason}")
    if file.anchor not in (None, *bots):
        raise ValueError(f"{path}: anchor: {unknown('opponent', file.anchor, bots)}")
    return file


def load_suite(name: str, game: str) -> Suite:
    """A shipped suite's name, or the path of a suite's folder or file."""
    path = _suite_path(name, game)
    file, package = _read_file(path), game_package(game)
    check_game(path, "this suite is for", file.game, game)
    suite = Suite(path.parent, file, package.load_cards(path.parent / file.cards, builtin=False))
    for condition, _ in suite.conditions():
        try:
            package.Batch(
                1, cards=suite.cards, decks=condition.decks, yard_rules=condition.yard_rules
            )
        except ValueError as error:
            raise ValueError(f"{path}: conditions: {condition.name!r}: {error}") from None
    return suite
