"""Bots for Nine Lives, and the tools that train, export and evaluate them."""

from ninelives_agents.bots.registry import load_bot

__all__ = ["load_bot"]
