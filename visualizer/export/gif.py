"""A GIF written frame by frame. Pillow compresses; only the blocks around its data are ours."""

import struct
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from PIL import GifImagePlugin, Image

from ..drawing.palette import CLEAR
from ..errors import require
from .film import Film, Patch

MAX_FPS = 50  # browsers stretch any frame shorter than 20 ms to 100 ms
KEEP_AND_SEE_THROUGH = 0b101  # leave the frame in place; one index is transparent


def write_gif(film: Film, path: Path) -> None:
    require((film.fps or 0) <= MAX_FPS, f"a GIF cannot play faster than --fps {MAX_FPS}")
    canvas = Image.new("P", film.scene.size)
    canvas.putpalette(film.colours.tobytes())
    canvas.info["version"] = b"89a"
    header = GifImagePlugin.getheader(canvas, info={"loop": 0} if film.loop else {})[0]
    own = threading.local()

    with ExitStack() as stack, path.open("wb") as file:

        def compress(patch: Patch) -> bytes:
            # Pillow lets other threads run only while it encodes into a real file.
            if not hasattr(own, "scratch"):
                own.scratch = stack.enter_context(
                    tempfile.TemporaryFile(dir=path.parent, buffering=0)
                )
            own.scratch.seek(0)
            film.image(patch.pixels).save(own.scratch, "GIF", optimize=False, interlace=False)
            length = own.scratch.tell()
            own.scratch.seek(0)
            return placed(own.scratch.read(length), patch)

        file.writelines(header)
        for block, delay in zip(film.encoded(compress), film.delays(100), strict=True):
            file.write(struct.pack("<3sBHBx", b"!\xf9\x04", KEEP_AND_SEE_THROUGH, delay, CLEAR))
            file.write(block)
        file.write(b";")


def placed(still: bytes, patch: Patch) -> bytes:
    """The image block of a one-frame GIF, moved to the patch's corner."""
    start = 13 + 3 * (2 << (still[10] & 7))  # past the header and the colour table
    assert still[start : start + 1] == b","
    return struct.pack("<cHH", b",", patch.left, patch.top) + still[start + 5 : -1]
