"""Lossless animated WebP. imageio compresses each patch; frames stream to disk."""

import struct
from pathlib import Path

import imageio.v3 as iio
import numpy as np

from ..render.palette import CLEAR
from .film import Film, Patch, one_by_one

ANIMATED_WITH_ALPHA = 0b10010
RIFF_HEADER = 12


def chunk(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def three_bytes(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def write_webp(film: Film, path: Path) -> None:
    film = film.for_browsers()
    rgba = np.insert(film.colours, 3, 255, axis=1)
    rgba[CLEAR] = 0
    packed = rgba.view(np.uint32).ravel()

    def compress(patch: Patch) -> tuple[bytes, bytes]:
        height, width = patch.pixels.shape
        pixels = packed.take(patch.pixels).view(np.uint8).reshape(height, width, 4)
        still = iio.imwrite(
            "<bytes>",
            pixels,
            extension=".webp",
            plugin="pillow",
            lossless=True,
            method=1,
            quality=20,
        )
        return three_bytes(patch.left // 2, patch.top // 2, width - 1, height - 1), still[
            RIFF_HEADER:
        ]

    width, height = film.scene.size
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        file.write(
            chunk(
                b"VP8X", struct.pack("<I", ANIMATED_WITH_ALPHA) + three_bytes(width - 1, height - 1)
            )
        )
        file.write(chunk(b"ANIM", struct.pack("<IH", 0, not film.loop)))
        for (place, data), delay in zip(
            film.encoded(one_by_one(compress), grid=2), film.delays(1000), strict=True
        ):
            file.write(chunk(b"ANMF", place + three_bytes(delay) + b"\0" + data))
        length = file.tell()
        file.seek(4)
        file.write(struct.pack("<I", length - 8))
