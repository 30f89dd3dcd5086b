"""Animated PNG. Pillow compresses; frames stream to disk."""

import io
import struct
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..render.palette import CLEAR
from .film import Film, Patch, one_by_one

SIGNATURE = b"\x89PNG\r\n\x1a\n"
OVER = 1  # transparent pixels let the frame before show through


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(SIGNATURE)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + length]
        at += length + 12


def write_apng(film: Film, path: Path) -> None:
    film = film.for_browsers()

    def compress(patch: Patch) -> tuple[Patch, list[tuple[bytes, bytes]]]:
        still = io.BytesIO()
        film.image(patch.pixels).save(still, "PNG", transparency=CLEAR, compress_level=4)
        return patch, list(chunks(still.getvalue()))

    sequence = count()
    with path.open("wb") as file:
        for n, ((patch, parts), delay) in enumerate(
            zip(film.encoded(one_by_one(compress)), film.delays(1000), strict=True)
        ):
            if n == 0:
                file.write(SIGNATURE)
                file.writelines(chunk(*part) for part in parts if part[0] not in (b"IDAT", b"IEND"))
                file.write(chunk(b"acTL", struct.pack(">II", len(film.frames), not film.loop)))
            place = *patch.pixels.shape[::-1], patch.left, patch.top
            file.write(
                chunk(
                    b"fcTL",
                    struct.pack(">5I2H2B", next(sequence), *place, delay, 1000, 0, OVER * bool(n)),
                )
            )
            data = b"".join(body for kind, body in parts if kind == b"IDAT")
            file.write(
                chunk(b"fdAT", struct.pack(">I", next(sequence)) + data)
                if n
                else chunk(b"IDAT", data)
            )
        file.write(chunk(b"IEND", b""))
