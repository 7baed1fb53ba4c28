"""What a designer should know about a pool that is valid."""

from collections.abc import Iterator

from ninelives_env import STARTER_DECKS, CardPool
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.deck_file import HEROES
from ninelives_env.engine.vocabulary import CardType

_REASONS_SHOWN = 2


def notes_on(pool: CardPool, starters: bool) -> Iterator[str]:
    for card in pool.values():
        if card.type != CardType.MINION and not card.on_play:
            yield f"{card.name!r} has no steps, so it does nothing"
    for name in (*HEROES.members, *(STARTER_DECKS if starters else ())):
        try:
            decks_by_seat((name, name), pool)
        except ValueError as error:
            # Each line begins with the argument's name or the deck's path.
            reasons = [line.partition(": ")[2] or line for line in str(error).splitlines()]
            lead = f"the starter deck {name} is no longer legal: " if name in STARTER_DECKS else ""
            more = "; and more" * (len(reasons) > _REASONS_SHOWN)
            yield lead + "; ".join(reasons[:_REASONS_SHOWN]) + more
