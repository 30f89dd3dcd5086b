"""Files appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, require


def check_writable(target: Path, folder: bool = False) -> None:
    """Fail now, rather than after the long work."""
    if target.exists():
        require(target.is_dir() == folder, f"{target} is {'not ' * folder}a folder")
        require(os.access(target, os.W_OK), f"cannot write to {target}: it is read-only")
    home = target if folder else target.parent
    home = next(place for place in (home, *home.absolute().parents) if place.exists())
    try:
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise InputError(f"cannot write to {home}: {error.strerror}") from None


def check_not_input(target: Path, source: Path) -> None:
    if target.exists() and source.exists():
        require(not target.samefile(source), f"{target} is the input; choose another output")


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, so on the same disk. Failure leaves no trace of it."""
    created = [place for place in (folder, *folder.absolute().parents) if not place.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            yield Path(scratch)
    finally:
        for place in created:
            with suppress(OSError):
                place.rmdir()  # succeeds only if nothing was published into it


def publish(draft: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Write to the path given; it takes the target's place only if all goes well."""
    check_writable(target)
    target = target.resolve()  # write through a link, not over it
    require(target.is_file() or not target.exists(), f"{target} is not a regular file")
    with staging(target.parent) as scratch:
        yield scratch / target.name
        publish(scratch / target.name, target)


def write_text(target: Path, text: str, encoding: str = "utf-8") -> None:
    with replacing(target) as draft:
        draft.write_bytes(text.encode(encoding, errors="replace"))
