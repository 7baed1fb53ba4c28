"""Varied cards to train on, so that a policy learns what a card does and not which one it is."""

from .decks import vary_cards

__all__ = ["vary_cards"]
