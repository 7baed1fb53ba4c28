"""A module for each `ninelives` command. Nothing imports one."""
