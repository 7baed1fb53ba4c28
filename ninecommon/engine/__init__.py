"""The parts of a compiled core that no rule of a game depends on."""
