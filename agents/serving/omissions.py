"""Kept for its import path. The game itself works out the keys that a view leaves out."""

from ninelives_env.positions.omissions import with_opening

__all__ = ["with_opening"]
