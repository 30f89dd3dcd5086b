"""A GIF written frame by frame. Pillow compresses; only the blocks around its data are ours.

It keeps to what every viewer plays: one palette, and one rectangle a frame, which is drawn over
the frame before and left in place.
"""

import struct
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile

from ..render.palette import CLEAR
from .atomic import staging
from .film import Film, Patch

KEEP, SEE_THROUGH = 1 << 2, 1  # a frame's flags: disposal method 1, and transparency
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
SCREEN = 13  # bytes before the palette: the signature, the size and the flags


def header_and_image(gif: bytes, patch: Patch) -> tuple[bytes, bytes]:
    """The two parts of a still GIF, with the image moved to the patch's place."""
    colours = 2 << (gif[10] & 0b111)
    end = SCREEN + 3 * colours
    place = struct.pack("<c2H", b",", patch.left, patch.top)
    return gif[:end], place + gif[end + len(place) : -1]


def write_gif(film: Film, path: Path) -> None:
    def compress(patches: list[Patch]) -> list[tuple[bytes, bytes]]:
        # Into a real file, because only then does Pillow's encoder let other threads run.
        with TemporaryFile(dir=scratch) as stills:
            ends = [0]
            for patch in patches:
                film.image(patch.pixels).save(stills, "GIF", optimize=False, interlace=False)
                ends.append(stills.tell())
            stills.seek(0)
            gifs = stills.read()
        return [
            header_and_image(gifs[start:end], patch)
            for patch, (start, end) in zip(patches, pairwise(ends), strict=True)
        ]

    with (
        staging(path.parent) as scratch,
        closing(film.encoded(compress)) as blocks,  # its threads end before their folder goes
        path.open("wb") as file,
    ):
        for n, ((header, image), delay) in enumerate(zip(blocks, film.delays(100), strict=True)):
            if n == 0:  # the first patch is the whole picture, so its header is the film's
                file.write(header.replace(b"GIF87a", b"GIF89a", 1))
                if film.loop:
                    file.write(LOOP_FOREVER)
            flags = KEEP | SEE_THROUGH if n else KEEP
            file.write(struct.pack("<3sBHBx", b"!\xf9\x04", flags, delay, CLEAR) + image)
        file.write(b";")
