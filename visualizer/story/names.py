"""Names that we gave to data, such as "Two moons" and "class 0", in the present language.

A log holds them in English. They are known again by the catalogue's messages for them.
"""

import re

from ..data.dataset import Dataset
from ..text import Verbatim
from .catalogue import ENGLISH, english, local, say, spoken

NUMBER = "[-+−]?[0-9][-+−0-9.e]*"


def translated(section: str, text: str) -> str:
    """By the first message of that section whose English it is."""
    if spoken.get() is ENGLISH or isinstance(text, Verbatim):
        return text
    for key, message in english().items():
        if key.startswith(f"{section}.") and (found := re.fullmatch(pattern(str(message)), text)):
            fields = found.groupdict()
            return say(key, **fields | {"number": local(fields.get("number", ""))})
    return text


def pattern(message: str) -> str:
    def group(field: re.Match[str]) -> str:
        return f"(?P<{field[1]}>{NUMBER if field[1] == 'number' else '.+'})"

    return re.sub(r"\\\{(\w+)\\\}", group, re.escape(message))


def data_name(data: Dataset) -> str:
    by_default = translated("unnamed", str(data.name))
    return translated("preset", data.name) if by_default == data.name else by_default


def class_names(data: Dataset) -> list[str]:
    return [translated("class_name", text) for text in data.classes]


def bare_label(text: str) -> str:
    """0 for "class 0", and −1 for "y = −1"."""
    bare = text.removeprefix("class ").removeprefix("y = ")
    ours = bare != text and re.fullmatch(NUMBER, bare) and not isinstance(text, Verbatim)
    return local(bare) if ours else bare


def choice(value: str) -> str:
    """What an option is set to, such as "shuffle"."""
    return translated("choice", value)


def feature_names(data: Dataset) -> list[str]:
    iris = data.name.partition(":")[0] == "Iris" and not isinstance(data.name, Verbatim)
    return [translated("iris" if iris else "column_name", text) for text in data.features]
