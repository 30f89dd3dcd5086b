"""H.264 in MP4, in the form that PowerPoint, Keynote and browsers all play."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np

from ..errors import InputError
from ..story.pacing import TICK
from .film import Film

EVEN_AND_BT709 = (
    "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={paper},"
    "scale=out_color_matrix=bt709:out_range=tv:flags=fast_bilinear,format=yuv420p,"
    # From FFmpeg 7.1, the file's colour tags are those of the frames.
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
)
ENCODING = "-c:v libx264 -preset veryfast -crf 20 -threads 2 -movflags +faststart -f mp4"


def find_ffmpeg() -> str:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe

        return str(get_ffmpeg_exe())
    except ImportError:
        raise InputError("MP4 needs the `video` extra: pip install imageio-ffmpeg") from None
    except RuntimeError:  # on some systems, imageio-ffmpeg comes without the program
        raise InputError("MP4 needs the program ffmpeg: install it, and put it on PATH") from None


@contextmanager
def piped_to_ffmpeg(arguments: list[str]) -> Iterator[IO[bytes]]:
    """ffmpeg's input. It has ended by the end of the block, whatever happens."""
    program = find_ffmpeg()
    with tempfile.TemporaryFile() as complaints:
        try:
            ffmpeg = subprocess.Popen(
                [program, "-v", "error", *arguments], stdin=subprocess.PIPE, stderr=complaints
            )
        except OSError as error:
            raise InputError(f"cannot run ffmpeg at {program}: {error.strerror}") from None
        assert ffmpeg.stdin
        try:
            with suppress(BrokenPipeError), ffmpeg.stdin:  # if it stops reading, it says why
                yield ffmpeg.stdin
            ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        if ffmpeg.returncode:
            complaints.seek(0)
            reason = complaints.readline().decode(errors="replace").strip()
            raise OSError(f"ffmpeg failed: {reason or f'exit status {ffmpeg.returncode}'}")


def write_mp4(film: Film, path: Path) -> None:
    rate = film.fps or 1 / TICK
    width, height = film.scene.size
    # ffmpeg takes each paletted frame followed by 256 colours as blue, green, red, alpha.
    palette = np.full((256, 4), 255, np.uint8)
    palette[: len(film.colours), :3] = film.colours[:, ::-1]
    source = f"-f rawvideo -pix_fmt pal8 -s {width}x{height} -r {rate} -i -"
    filters = EVEN_AND_BT709.format(paper="0x" + film.colours[0].tobytes().hex())
    arguments = [*source.split(), "-vf", filters, *ENCODING.split(), str(path.absolute())]
    with piped_to_ffmpeg(arguments) as pipe:
        for picture, repeats in zip(film.pictures(), film.delays(rate), strict=True):
            for _ in range(repeats):
                pipe.write(picture.data)
                pipe.write(palette.data)
