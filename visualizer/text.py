"""Users' words, made safe to show."""


def printable(text: str) -> str:
    """One line, with spaces in place of control codes and of bytes that were not text."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
