"""The `ninelives cards` command."""
