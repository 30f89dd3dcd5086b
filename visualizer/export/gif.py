"""A GIF written frame by frame. Pillow compresses; only the blocks around its data are ours."""

import struct
import tempfile
import threading
from contextlib import ExitStack
from itertools import chain, pairwise
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageFile

from ..render.palette import CLEAR
from .film import Film, Patch

KEEP, UNDO, SEE_THROUGH = 1 << 2, 3 << 2, 1  # flags: what follows a frame, and transparency


def write_gif(film: Film, path: Path) -> None:
    canvas = Image.new("P", film.scene.size)
    canvas.putpalette(film.colours.tobytes())
    canvas.info["version"] = b"89a"
    header = GifImagePlugin.getheader(canvas, info={"loop": 0} if film.loop else {})[0]
    bits = (len(film.colours) - 1).bit_length()
    own = threading.local()

    with ExitStack() as stack, path.open("wb") as file:

        def compress(patch: Patch) -> tuple[bytes, bool]:
            # Pillow's plugin helper, because `getdata` always spends 8 bits on a colour, and
            # into a real file, because only then does the encoder let other threads run.
            if not hasattr(own, "scratch"):
                scratch = tempfile.TemporaryFile(dir=path.parent, buffering=0)  # noqa: SIM115
                own.scratch = stack.enter_context(scratch)
            image = Image.fromarray(patch.pixels)
            own.scratch.seek(0)
            tile = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
            ImageFile._save(image, own.scratch, [tile])
            length = own.scratch.tell()
            own.scratch.seek(0)
            place = struct.pack("<c4HxB", b",", patch.left, patch.top, *image.size, bits)
            return place + own.scratch.read(length) + b"\0", patch.rewound

        file.writelines(header)
        blocks = pairwise(chain(film.encoded(compress, rewind=True), [(b"", False)]))
        for ((block, _), (_, undo)), delay in zip(blocks, film.delays(100), strict=True):
            flags = (UNDO if undo else KEEP) | SEE_THROUGH
            file.write(struct.pack("<3sBHBx", b"!\xf9\x04", flags, delay, CLEAR) + block)
        file.write(b";")
