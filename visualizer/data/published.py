"""Presets that are published tables. public/README.md gives their credit."""

from dataclasses import replace
from importlib.resources import files

from .dataset import Dataset
from .tables.options import Reading

TITLES = {"iris": "Iris", "digits": "Digits"}
CHOICES = ("features", "classes")  # all that there is to choose in reading them


def published(name: str, reading: Reading) -> Dataset:
    from .tables.reader import read_table

    content = files(__package__).joinpath("public", f"{name}.csv").read_bytes()
    data = read_table(content, name, reading)[0]
    chosen = (" against " if len(data.classes) == 2 else ", ").join(
        title.removeprefix("class ") for title in data.classes
    )
    title = f"{TITLES[name]}: {chosen}" if reading.classes else TITLES[name]
    return replace(data, name=title, features=tuple(map(str, data.features)))  # ours, not Verbatim
