"""Translations that the tests write, as a teacher would."""

import io
import re

from babel.messages.pofile import read_po, write_po

from visualizer.story.translation import template


def translation(path, code, translate):
    """The template for that language, filled in by `translate(key, English)`."""
    catalog = read_po(io.BytesIO(template(code)))
    for entry in catalog:
        if entry.id:
            entry.string = translate(entry.context, entry.id) or entry.string
    with path.open("wb") as file:
        write_po(file, catalog)
    return path


def pseudo_language(path):
    """It has no Latin letters, so that any word which bypasses the catalogue stands out."""

    def disguised(key, text):
        if isinstance(text, tuple):
            return disguised(key, text[0]), disguised(key, text[1])
        return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else "г", text)

    return translation(path, "bg", disguised)


RUSSIAN = "{count} обновление", "{count} обновления", "{count} обновлений"
RUSSIAN_COUNTS = {0: 2, 1: 0, 2: 1, 5: 2, 11: 2, 12: 2, 21: 0, 104: 1, 111: 2, 211: 2, 321: 0}


def russian(path):
    return translation(path, "ru", lambda key, _: key == "count.updates" and RUSSIAN)
