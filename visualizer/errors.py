"""The error that a user can mend, and the checks that raise it."""

from collections.abc import Collection
from numbers import Integral


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    require(
        isinstance(value, str) and value in choices,
        f"{name} must be one of {', '.join(choices)}; got {value!r}",
    )


def require_pair(name: str, value: object, example: str) -> None:
    require(
        isinstance(value, tuple | list) and len(value) == 2,
        f"{name} must be a pair such as {example}; got {value!r}",
    )


def is_switch(value: object) -> bool:
    """True or False, or the same said by NumPy or as 1 or 0."""
    return not hasattr(value, "__len__") and str(value) in ("True", "False", "1", "0")


def require_switch(name: str, value: object) -> None:
    require(is_switch(value), f"{name} must be True or False; got {value!r:.40}")


def require_text(name: str, value: object) -> None:
    require(isinstance(value, str), f"{name} must be text; got {value!r:.40}")


def require_whole(name: str, value: object, least: int, most: int) -> None:
    require(
        isinstance(value, Integral) and least <= int(value) <= most,
        f"{name} must be a whole number from {least:,} to {most:,}; got {value!r}",
    )
