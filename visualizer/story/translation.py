"""Other languages, as gettext files. Each entry's context is its key in catalogue.toml."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from .. import __version__
from ..errors import InputError, require
from ..learners.files import read_bytes
from ..text import printable
from ..vocabulary import LANGUAGES
from .catalogue import ENGLISH, Language, Message, english, spoken

if TYPE_CHECKING:
    from babel.messages import Catalog

OURS = Path(__file__).with_name("languages")
FIELD = re.compile(r"\{[^{}]*\}|[{}]")
THIN_SPACE = "\u202f"  # between thousands: 1.274 and 1,274 can each be taken for a decimal
# Where the comma is the decimal mark, it cannot also part numbers.
SEMICOLONS = {"format.comma": "; ", "format.list": "{first}; {second}"}
INSTRUCTIONS = """\
# The words of perceptron-visualizer's pictures, pages and worksheets.
# Write each translation after msgstr, and keep every {field} as it is. An empty one stays English.
# Pictures have little room, so try to be no longer than the English."""


@contextmanager
def speaking(lang: str | PathLike[str] | None) -> Iterator[None]:
    """Within the block, this thread's words are in that language. None changes nothing."""
    token = spoken.set(spoken.get() if lang is None else language_of(lang))
    try:
        yield
    finally:
        spoken.reset(token)


def language_of(lang: str | PathLike[str]) -> Language:
    name = fspath(lang)
    if name.lower().endswith(".po"):
        content = read_bytes(Path(name))
        try:
            return parsed(content)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    code = re.split("[-_]", name.lower())[0]
    require(code in LANGUAGES, f"`lang` must be {', '.join(LANGUAGES)} or a .po file; got {name!r}")
    return ENGLISH if code == "en" else parsed((OURS / f"{code}.po").read_bytes())


@lru_cache(maxsize=8)
def parsed(content: bytes) -> Language:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    catalog = read_catalog(content)
    tag = catalog.locale_identifier
    require(tag, 'its header needs a line such as "Language: es\\n"')
    locale = catalog.locale or "en"  # Babel does not know every language
    decimal = get_decimal_symbol(locale)
    group, usual = (THIN_SPACE, SEMICOLONS) if decimal == "," else (get_group_symbol(locale), {})
    translations = {**usual, **translations_in(catalog)}
    return Language(str(tag).replace("_", "-"), translations, decimal, group, plural_forms(catalog))


def read_catalog(content: bytes) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = content.decode("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError("it must be saved as UTF-8") from None
    # Babel takes a text's quotes on trust, and would drop a letter in place of a missing one.
    for number, line in enumerate(lines, 1):
        whole = re.fullmatch(r'\s*(#.*|(msg\S+\s+)?"([^"\\]|\\.)*")?\s*', line)
        require(whole, f'line {number} should be like msgstr "text", with \\" for a quote inside')
    try:
        return read_po(lines, abort_invalid=True)
    except PoFileError as error:
        raise InputError(f"near line {error.lineno + 1}: {str(error).split(' on ')[0]}") from None
    except (ValueError, LookupError) as error:
        raise InputError(f"it is not a gettext catalogue: {error}") from None


def plural_forms(catalog: "Catalog") -> tuple[int, ...]:
    from gettext import c2py

    fault = f"its Plural-Forms must give each count a form from 0 to {catalog.num_plurals - 1}"
    try:
        forms = tuple(map(c2py(catalog.plural_expr), range(200)))
    except (ValueError, SyntaxError, ArithmeticError):
        raise InputError(fault) from None
    require(0 <= min(forms) <= max(forms) < catalog.num_plurals, fault)
    return forms


def source_of(message: Message) -> str | tuple[str, ...]:
    """An English message as a msgid."""
    return (message["one"], message["other"]) if isinstance(message, dict) else str(message)


def each(texts: object) -> list[str]:
    return list(texts) if isinstance(texts, tuple | list) else [str(texts or "")]


def translations_in(catalog: "Catalog") -> dict[str, Message]:
    """The entries that are finished, and whose English is still today's."""
    found: dict[str, Message] = {}
    for entry in catalog:
        key, texts = entry.context or "", [printable(text) for text in each(entry.string)]
        current = key in english() and each(entry.id) == each(source_of(english()[key]))
        if current and all(texts) and not entry.fuzzy:
            check_fields(texts, each(entry.id), f"line {entry.lineno}: the translation of {key}")
            found[key] = texts if entry.pluralizable else texts[0]
    return found


def check_fields(texts: list[str], sources: list[str], where: str) -> None:
    """Only the English message's own fields, letter for letter, so that text cannot be code."""
    wanted = set(FIELD.findall(sources[-1]))
    optional = {"{count}"} if len(sources) > 1 else set()  # a form may spell its number out
    for text in texts:
        used = set(FIELD.findall(text))
        known = ", ".join(sorted(wanted)) or "none"
        for field in sorted(used - wanted):
            raise InputError(f"{where} has {field}, but its fields are {known}")
        for field in sorted(wanted - used - optional):
            raise InputError(f"{where} lacks {field}")


def template(code: str) -> bytes:
    """A file to fill in for the language with this code, or our own translation to correct."""
    from babel import Locale, UnknownLocaleError
    from babel.messages import Catalog
    from babel.messages.pofile import write_po

    if code in LANGUAGES[1:]:
        return (OURS / f"{code}.po").read_bytes()
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r} is not a language's code, such as es or zh_TW") from None
    catalog = Catalog(locale, None, INSTRUCTIONS, "perceptron-visualizer", __version__, fuzzy=False)
    for key, message in english().items():
        catalog.add(source_of(message), context=key).flags.clear()
    file = BytesIO()
    write_po(file, catalog, width=0)
    return file.getvalue()
