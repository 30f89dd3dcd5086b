"""Every word that pictures and pages show. The words themselves are in catalogue.toml."""

import tomllib
from functools import cache
from pathlib import Path

Message = str | dict[str, str]  # one text, or a text for each plural form


@cache
def messages() -> dict[str, Message]:
    """Each message under its full name, such as `plane.before`."""
    with Path(__file__).with_suffix(".toml").open("rb") as file:
        sections = tomllib.load(file)
    return {f"{name}.{key}": text for name, part in sections.items() for key, text in part.items()}


def say(key: str, /, **fields: object) -> str:
    """A message with its fields filled in. The field `count` chooses among plural forms."""
    message = messages()[key]
    if isinstance(message, dict):
        message = message["one" if fields["count"] == 1 else "other"]
    return message.format_map(
        {name: f"{value:,}" if type(value) is int else value for name, value in fields.items()}
    )
