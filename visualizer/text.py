"""Users' words, made safe to show."""


def printable(text: str) -> str:
    """One line, with spaces in place of control codes and of bytes that were not text."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def abridged(items: list[str], most: int) -> str:
    return ", ".join([*items[:most], "…"] if len(items) > most else items)


class Verbatim(str):
    """A name that a user gave. It is never translated, even if it is spelled like one of ours."""
