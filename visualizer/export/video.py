"""H.264 in MP4, in the form that PowerPoint, Keynote and browsers all play."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..story.pacing import TICK
from .film import Film

EVEN_AND_BT709 = (
    "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={paper},"
    "scale=out_color_matrix=bt709:out_range=tv:flags=fast_bilinear,format=yuv420p"
)
ENCODING = (
    "-c:v libx264 -preset veryfast -crf 20 -threads 2 -colorspace bt709 -color_primaries bt709"
    " -color_trc bt709 -movflags +faststart -f mp4"
)


def write_mp4(film: Film, path: Path) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
    except ImportError:
        raise InputError("MP4 needs the `video` extra: pip install imageio-ffmpeg") from None

    rate = film.fps or 1 / TICK
    width, height = film.scene.size
    # ffmpeg takes each paletted frame followed by 256 colours as blue, green, red, alpha.
    palette = np.full((256, 4), 255, np.uint8)
    palette[: len(film.colours), :3] = film.colours[:, ::-1]
    source = f"-f rawvideo -pix_fmt pal8 -s {width}x{height} -r {rate} -i -"
    filters = EVEN_AND_BT709.format(paper="0x" + film.colours[0].tobytes().hex())
    command = [
        get_ffmpeg_exe(),
        "-v",
        "error",
        *source.split(),
        "-vf",
        filters,
        *ENCODING.split(),
        path.absolute(),
    ]

    with tempfile.TemporaryFile() as complaints:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints) as ffmpeg,
        ):
            assert ffmpeg.stdin
            for picture, repeats in zip(film.pictures(), film.delays(rate), strict=True):
                for _ in range(repeats):
                    ffmpeg.stdin.write(picture.data)
                    ffmpeg.stdin.write(palette.data)
        if ffmpeg.wait():
            complaints.seek(0)
            raise OSError(
                f"ffmpeg failed: {complaints.readline().decode(errors='replace').strip()}"
            )
