"""A folder of PNG frames. Each is signed, so that a later run replaces ours and no one else's."""

import io
import os
import zlib
from pathlib import Path

from ..data.dataset import Array
from ..errors import require
from ..parallel import in_parallel
from .apng import chunk
from .atomic import publish, resolved, staging
from .film import Film

END = chunk(b"IEND", b"")


def ending(name: str, picture: bytes) -> bytes:
    """A PNG's last chunks, with a checksum that an edit or a new name breaks."""
    checksum = zlib.crc32(name.encode(errors="replace") + picture)
    return chunk(b"tEXt", b"Software\0perceptron-viz %08x" % checksum) + END


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    png = path.read_bytes()
    return png.endswith(ending(path.name, png[: -len(ending("", b""))]))


def check_way_is_clear(folder: Path, names: list[str]) -> None:
    home = resolved(folder)
    for name in names:
        require(
            not os.path.lexists(home / name) or is_ours(home / name),
            f"{folder / name} was edited, or not written by this command;"
            " move it or choose another folder",
        )


def write_frames(film: Film, folder: Path) -> None:
    """frame-000001.png and so on. Frames left by a longer run go, so that two are never mixed."""
    names = [f"frame-{number:06}.png" for number in range(1, len(film.frames) + 1)]
    check_way_is_clear(folder, names)
    with staging(folder) as scratch:

        def save(named: tuple[str, Array]) -> str:
            name, still = named[0], io.BytesIO()
            film.image(named[1]).save(still, "PNG", compress_level=3)
            picture = still.getvalue().removesuffix(END)
            (scratch / name).write_bytes(picture + ending(name, picture))
            return name

        pictures = film.pictures() if film.fps else film.drawn()  # with no rate, none can flash
        written = set(in_parallel(save, zip(names, pictures, strict=True)))
        check_way_is_clear(folder, names)  # again: the user may have saved an edit meanwhile
        for name in names:
            publish(scratch / name, folder / name)
    for path in resolved(folder).glob("frame-*.png"):
        if path.name not in written and is_ours(path):
            path.unlink()
