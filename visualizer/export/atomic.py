"""Files appear whole or not at all, and never in the input's place."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, require
from ..vocabulary import PRESETS

Name = str | os.PathLike[str]

# On Windows, 0o700 gives a folder an owner-only access list, which files keep when they leave it.
SCRATCH_MODE = 0o777 if os.name == "nt" else 0o700


def resolved(name: Name) -> Path:
    """Where a write would land: through links, and through `..` after a folder yet to be made."""
    path = Path(os.path.realpath(name))
    try:
        path.stat()
    except OSError as error:
        require(error.errno != errno.ELOOP, f"{name}: its symbolic links form a loop")
    return path


def input_of(source: Name) -> Path | None:
    """The file that SOURCE reads, unless it is a preset."""
    return None if source in PRESETS else resolved(source)


def file_of(given: object) -> Path | None:
    """The file that an option reads, if it names one."""
    return resolved(given) if isinstance(given, str | os.PathLike) else None


def check_not_input(target: Name | None, source: Path | int | None) -> None:
    if target is not None and source is not None:
        with suppress(FileNotFoundError, NotADirectoryError):
            same = os.path.samestat(resolved(target).stat(), os.stat(source))  # noqa: PTH116
            require(not same, f"{target} is the input; choose another output")


def check_not_piped_in(target: Name | None) -> None:
    """A pipe hides the file that it comes from, so it may replace no table but one of ours."""
    if target is not None and Path(target).suffix.lower() == ".csv" and resolved(target).is_file():
        with resolved(target).open("rb") as file:
            heading = file.readline(1 << 20)
        require(
            not heading or b'"pocket_accuracy"' in heading,
            f"{target} may be the table that is piped in; remove it, or choose another output",
        )


def check_writable(target: Path, folder: bool = False) -> None:
    """Fail now, rather than after the long work."""
    path = resolved(target)
    if path.exists():
        if folder:
            require(path.is_dir(), f"{target} is not a folder")
        else:
            require(not path.is_dir(), f"{target} is a folder")
            require(path.is_file(), f"{target} is not a regular file")
        require(os.access(path, os.W_OK), f"cannot write to {target}: it is read-only")
    home = path if folder else path.parent
    home = next((place for place in (home, *home.parents) if place.exists()), home)
    try:
        with staging(home):
            pass
    except OSError as error:
        raise InputError(f"cannot write to {target}: {error.strerror}") from None


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, so on the same disk. Failure leaves no trace of it."""
    home = resolved(folder)
    created = [place for place in (home, *home.parents) if not place.exists()]
    # Not by `tempfile`: on Windows it takes a refusal for a clash of names, and retries for hours.
    scratch = home / f".partial-{os.urandom(8).hex()}"
    try:
        scratch.mkdir(SCRATCH_MODE, parents=True)
        yield scratch
    except OSError as error:
        if error.filename and Path(error.filename).is_relative_to(scratch):
            target = folder / Path(error.filename).relative_to(scratch)
            raise OSError(error.errno, error.strerror, str(target)) from None
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        for place in created:
            with suppress(OSError):
                place.rmdir()  # succeeds only if nothing was published into it


def publish(draft: Path, target: Path) -> None:
    target = resolved(target.parent) / target.name
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Write to the path given; it takes the target's place only if all goes well."""
    check_writable(target)
    real = resolved(target)  # write through a link, not over it
    with staging(real.parent) as scratch:
        yield scratch / target.name  # the name asked for chooses the format
        publish(scratch / target.name, real)


def write_text(target: Path, text: str, encoding: str = "utf-8") -> None:
    with replacing(target) as draft:
        draft.write_bytes(text.encode(encoding, errors="replace"))
