"""Writing users' text to a terminal."""


def printable(text: object) -> str:
    """With nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in str(text))
