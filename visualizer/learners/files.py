"""The bytes of a file that a user named."""

from difflib import get_close_matches
from pathlib import Path

from ..errors import InputError, require
from ..vocabulary import MAX_FILE_BYTES, PRESETS


def read_bytes(source: str | Path) -> bytes:
    if not Path(source).exists():
        if isinstance(source, Path):
            raise InputError(f"there is no file {source}")
        close = get_close_matches(source.lower(), PRESETS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"the presets are {', '.join(PRESETS)}"
        raise InputError(f"there is no file or preset {source!r}; {hint}")
    require(not Path(source).is_dir(), f"{source} is a folder, not a table")
    with Path(source).open("rb") as file:
        return within_limit(file.read(MAX_FILE_BYTES + 1), source)


def within_limit(content: bytes, source: str | Path) -> bytes:
    require(len(content) <= MAX_FILE_BYTES, f"{source} is past the limit of 50 MB")
    return content
