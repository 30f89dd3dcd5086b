"""Presets that are published tables. public/README.md gives their credit."""

from dataclasses import replace
from importlib.resources import files

from ..errors import require
from ..vocabulary import MAX_CLASSES
from .dataset import Dataset
from .tables.options import Reading

TITLES = {"iris": "Iris", "digits": "Digits"}
CHOICES = ("features", "classes")  # all that there is to choose in reading them


def published(name: str, reading: Reading) -> Dataset:
    from .tables.reader import read_table

    content = files(__package__).joinpath("public", f"{name}.csv").read_bytes()
    classes = sorted({line.rpartition(",")[2] for line in content.decode().splitlines()[1:]})
    require(
        reading.classes or len(classes) <= MAX_CLASSES,
        f"{name} has the classes {', '.join(classes)};"
        f" pick two, as in `classes={classes[0]},{classes[1]}`",
    )
    data = read_table(content, name, reading)[0]
    chosen = " against ".join(title.removeprefix("class ") for title in data.classes)
    return replace(data, name=f"{TITLES[name]}: {chosen}" if reading.classes else TITLES[name])
