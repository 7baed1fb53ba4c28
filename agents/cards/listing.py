"""A pool as plain text, one card a line so that `grep` and `diff` work on it."""

from collections import defaultdict

from rich.cells import cell_len, set_cell_size

from ninecommon.validation import spelled
from ninelives_env import CardPool
from ninelives_env.cards.schema import Card
from ninelives_env.cards.text import rules_text
from ninelives_env.engine.vocabulary import CardType


def _line(card: Card, name_width: int) -> str:
    kind = f"{card.attack}/{card.health}" if card.type == CardType.MINION else spelled(card.type)
    name = set_cell_size(card.name, name_width)
    return f"{card.cost:>3}  {name}  {kind:<5}  {rules_text(card)}".rstrip()


def print_pool(pool: CardPool) -> None:
    groups: dict[str, list[Card]] = defaultdict(list)
    by_cost = sorted(pool.values(), key=lambda card: (card.token, card.card_class, card.cost))
    for card in [*pool.powers, *by_cost]:
        groups["tokens" if card.token else spelled(card.card_class)].append(card)
    width = max(cell_len(card.name) for group in groups.values() for card in group)
    for title in sorted(groups, key=lambda title: (title == "tokens", title != "neutral")):
        count = sum(card.type != CardType.POWER for card in groups[title])
        print(f"{title.title()} ({count})", *(_line(c, width) for c in groups[title]), "", sep="\n")
    print("Settings:", ", ".join(f"{name} {value}" for name, value in pool.settings))
