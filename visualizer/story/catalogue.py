"""Every word that pictures and pages show. The English words themselves are in catalogue.toml."""

import tomllib
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

# One text, or a text for each plural form: by name in English, and by number in a translation.
Message = str | dict[str, str] | list[str]


class Language(NamedTuple):
    tag: str = "en"
    translations: Mapping[str, Message] = {}
    decimal: str = "."
    group: str = ","
    forms: tuple[int, ...] = ()  # the plural form of each count below 200

    def form(self, count: object) -> int:
        """From 100 on, only the last two digits matter. A count in words, like 2e9, is round."""
        count = 100 if isinstance(count, str) else abs(int(count))  # type: ignore[call-overload]
        return self.forms[min(count, 100 + count % 100)]


ENGLISH = Language()
spoken = ContextVar("spoken", default=ENGLISH)  # each thread has its own


@cache
def english() -> dict[str, Message]:
    with Path(__file__).with_suffix(".toml").open("rb") as file:
        sections = tomllib.load(file)
    return {f"{name}.{key}": text for name, part in sections.items() for key, text in part.items()}


def messages() -> dict[str, Message]:
    """Each message of the present language under its full name, such as `plane.before`."""
    translations = spoken.get().translations
    return {**english(), **translations} if translations else english()


def local(numeral: str) -> str:
    """A number that is written in English, with the present language's marks."""
    language = spoken.get()
    if language is ENGLISH:
        return numeral
    return numeral.translate({ord("."): language.decimal, ord(","): language.group})


class LocalFloat(float):
    def __format__(self, spec: str) -> str:
        return local(format(float(self), spec))


def say(key: str, /, **fields: object) -> str:
    """A message with its fields filled in. The field `count` chooses among plural forms."""
    language = spoken.get()
    message = language.translations.get(key) or english()[key]
    if isinstance(message, dict):
        message = message["one" if fields["count"] == 1 else "other"]
    elif isinstance(message, list):
        message = message[language.form(fields["count"])]
    for name, value in fields.items():
        if type(value) is str:
            continue
        if type(value) is int:
            fields[name] = local(f"{value:,}")
        elif isinstance(value, float):
            fields[name] = LocalFloat(value)
    return message.format_map(fields)
