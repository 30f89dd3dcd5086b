"""A GIF written frame by frame. Pillow compresses; only the blocks around its data are ours.

It keeps to what every viewer plays: one palette, and one rectangle a frame, which is drawn over
the frame before and left in place.
"""

import re
import struct
from contextlib import closing
from pathlib import Path
from threading import get_ident

from ..render.palette import CLEAR
from .atomic import staging
from .film import Film, Patch

KEEP, SEE_THROUGH = 1 << 2, 1  # a frame's flags: disposal method 1, and transparency
LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
SIGNATURE, END = b"GIF89a", b"\0;"
SEAM = re.compile(END + b"GIF8[79]a")  # between two stills; too long to be in their data by chance
SCREEN = 7  # bytes between the signature and the palette: the size and the flags


def screen_and_image(gif: bytes, patch: Patch) -> tuple[bytes, bytes]:
    """The two parts of a bare still GIF, with the image moved to the patch's place."""
    colours = 2 << (gif[4] & 0b111)
    end = SCREEN + 3 * colours
    place = struct.pack("<c2H", b",", patch.left, patch.top)
    return gif[:end], place + gif[end + len(place) :] + b"\0"


def write_gif(film: Film, path: Path) -> None:
    def compress(patches: list[Patch]) -> list[tuple[bytes, bytes]]:
        # Into a real file, because only then does Pillow's encoder let other threads run. Each
        # call to the system costs this thread its turn, so we never ask where a still ends.
        draft = scratch / f"{get_ident()}.gif"
        with draft.open("wb") as stills:
            for patch in patches:
                film.image(patch.pixels).save(stills, optimize=False, interlace=False)
        gifs = SEAM.split(draft.read_bytes()[len(SIGNATURE) : -len(END)])
        draft.unlink()
        return [screen_and_image(*pair) for pair in zip(gifs, patches, strict=True)]

    with (
        staging(path.parent) as scratch,
        closing(film.encoded(compress)) as blocks,  # its threads end before their folder goes
        path.open("wb") as file,
    ):
        for n, ((screen, image), delay) in enumerate(zip(blocks, film.delays(100), strict=True)):
            if n == 0:  # the first patch is the whole picture, so its screen is the film's
                file.write(SIGNATURE + screen)
                if film.loop:
                    file.write(LOOP_FOREVER)
            flags = KEEP | SEE_THROUGH if n else KEEP
            file.write(struct.pack("<3sBHBx", b"!\xf9\x04", flags, delay, CLEAR) + image)
        file.write(b";")
