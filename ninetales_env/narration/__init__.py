"""A game in words, for a person at a terminal. All of it is made from that person's views."""

from .narrator import Narrator

__all__ = ["Narrator"]
