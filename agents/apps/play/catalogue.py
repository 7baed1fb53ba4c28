"""The cards in play, and how they differ from the built-in ones."""

from functools import lru_cache

from ninelives_env import CardPool, load_cards
from ninelives_env.cards.deck_file import HEROES
from ninelives_env.watching.scene import Json, face


def _faces(pool: CardPool) -> dict[int, Json]:
    """By row."""
    items = (pool.item_row(item.name) for item in pool.key_items)
    rows = (*map(pool.row, pool), *map(int, HEROES.members.values()), *items)
    return {row: face(pool, row) | {"token": pool.at(row).token} for row in rows}


def _key(card: Json) -> tuple[str, bool]:
    return card["name"], card["type"] in ("item", "power")  # which a card may be named after


@lru_cache(maxsize=1)
def catalogue(pool: CardPool) -> Json:
    """Each card has an `origin`: `new`, `changed` or `built-in`."""
    usual = {_key(card): card for card in _faces(load_cards()).values()}

    def origin(card: Json) -> str:
        if _key(card) not in usual:
            return "new"
        return "built-in" if card == usual[_key(card)] else "changed"

    cards = [card | {"origin": origin(card)} for card in _faces(pool).values()]
    cards.sort(key=lambda card: (card["cost"], card["name"]))
    return {
        "cards": cards,
        "settings": pool.settings.model_dump(exclude_defaults=True, mode="json"),
    }


def card_counts(pool: CardPool) -> Json:
    origins = [card["origin"] for card in catalogue(pool)["cards"]]
    return {"all": len(origins), "new": origins.count("new"), "changed": origins.count("changed")}
