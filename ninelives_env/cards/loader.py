"""`load_cards`: card files in, a pool out."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pydantic

from ..engine.constants import MAX_CARDS
from ..engine.vocabulary import CardType
from ..validation import Problems, name_key, problems_in, quote, spelled, unknown, word_key
from .card_pool import CardPool
from .schema import Card, CardFile, Settings
from .yaml_file import read_yaml

_POOL_FOLDER = Path(__file__).parent / "pool"
_RULE_TOKENS = _POOL_FOLDER / "rule_tokens.yaml"

Cards = CardPool | str | os.PathLike[str] | None


def _place(path: Path, index: int, entry: Any) -> str:
    fields = entry.items() if isinstance(entry, dict) else ()
    name = next((value for key, value in fields if word_key(key) == "name"), None)
    return f"{path}: card {index + 1}" + (f" ({quote(name)})" if name else "")


def _read_file(path: Path) -> tuple[Settings, dict[str, tuple[str, Card]]]:
    """The file's settings, and its cards by name with the place of each."""
    problems = Problems()
    data = read_yaml(path)
    if data is None:
        raise ValueError(f"{path}: the file is empty; expected `cards:` and a list of them")
    try:
        file = CardFile.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError(f"{path}: {'; '.join(problems_in(error))}") from None
    if len(file.cards) > MAX_CARDS:
        raise ValueError(f"{path}: cards: more than the limit of {MAX_CARDS:,}")
    cards: dict[str, tuple[str, Card]] = {}
    for index, entry in enumerate(file.cards):
        place = _place(path, index, entry)
        try:
            card = Card.model_validate(entry)
        except pydantic.ValidationError as error:
            problems.add(place, *problems_in(error))
            continue
        if name_key(card.name) in cards:
            problems.add(place, "name: an earlier card in this file has it")
        cards[name_key(card.name)] = place, card
    problems.raise_any()
    return file.settings, cards


def _check_summons(cards: dict[str, tuple[str, Card]], problems: Problems) -> None:
    minions = {key: card.name for key, (_, card) in cards.items() if card.type == CardType.MINION}
    for place, card in cards.values():
        for step_place, step in card.placed_steps():
            if step.card and name_key(step.card) not in minions:
                reason = unknown("minion", step.card, minions.values())
                if name_key(step.card) in cards:
                    reason = f"{step.card!r} is not a minion (see {cards[name_key(step.card)][0]})"
                problems.add(place, f"{step_place}.card: {reason}")


def _load(paths: Iterable[Path]) -> CardPool:
    _, rule_tokens = _read_file(_RULE_TOKENS)
    cards = dict(rule_tokens)
    settings: dict[str, int] = {}
    for path in paths:
        file_settings, file_cards = _read_file(path)
        settings |= file_settings.model_dump(exclude_unset=True)
        cards |= file_cards
        if len(cards) > MAX_CARDS:
            raise ValueError(f"{path}: cards: the pool would pass the limit of {MAX_CARDS:,}")
    problems = Problems()
    for key, (_, token) in rule_tokens.items():
        place, card = cards[key]
        if card.type != token.type:
            problems.add(place, f"type: the rules need this token to be a {spelled(token.type)}")
        cards[key] = place, card.model_copy(update={"token": True})
    _check_summons(cards, problems)
    problems.raise_any()
    return CardPool((card for _, card in cards.values()), Settings(**settings))


def _builtin_files() -> list[Path]:
    return sorted(set(_POOL_FOLDER.glob("*.yaml")) - {_RULE_TOKENS})


@cache
def _builtin_pool() -> CardPool:
    return _load(_builtin_files())


def load_cards(*files: str | os.PathLike[str], builtin: bool = True) -> CardPool:
    """The built-in pool plus some YAML files, in which a card replaces one of the same name.

    With `builtin=False`, only the files and the tokens that the rules need.
    """
    if builtin and not files:
        return _builtin_pool()
    return _load([*(_builtin_files() if builtin else []), *map(Path, files)])


def as_pool(cards: Cards) -> CardPool:
    """What a `cards=` argument means: a pool, a file on top of the built-in pool, or that pool."""
    if isinstance(cards, CardPool):
        return cards
    return load_cards() if cards is None else load_cards(cards)
