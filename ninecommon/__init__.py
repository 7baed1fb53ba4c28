"""What Nine Lives and 9Tales share. It imports neither game."""

from . import alias_finder

alias_finder.install()
