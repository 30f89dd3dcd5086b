"""A scene and its timeline, as a stream of frames and of the changes between them."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from ..data.dataset import Array
from ..parallel import in_parallel
from ..progress import tracked
from ..render.compositor import Compositor
from ..render.marks import Mark
from ..render.palette import CLEAR, palette_of
from ..render.scene import Scene
from ..story.pacing import Frame
from .flashes import without_flashes

B = TypeVar("B")
AHEAD = 12  # frames
BATCH = 1_500_000  # pixels
SHORTEST = 0.011  # seconds: browsers stretch a frame of 10 ms or less to 100 ms


class Patch(NamedTuple):
    """The rectangle in which a frame differs from the one before; CLEAR where it does not."""

    left: int
    top: int
    pixels: Array


@dataclass(frozen=True)
class Film:
    scene: Scene
    frames: list[Frame]
    loop: bool = True
    fps: float | None = None
    onlooker: Callable[[Array], None] | None = None  # sees each picture, to save drawing it again

    @property
    def colours(self) -> Array:
        return palette_of(self.scene.theme, self.scene.classes).colours

    def pictures(self) -> Iterator[Array]:
        """Each frame as palette indices, as it is to be played."""
        for picture in without_flashes(self.drawn(), self.frames, self.colours):
            if self.onlooker:
                self.onlooker(picture)
            yield picture

    def drawn(self) -> Iterator[Array]:
        compositor = Compositor(
            self.scene.size, self.scene.theme, self.scene.backdrop, self.scene.classes
        )
        yield from map(compositor.frame, tracked(self.marks(), len(self.frames), "drawing"))

    def marks(self) -> Iterator[list[Mark]]:
        """A few frames' at a time, while the code that makes them is in the processor's cache."""
        for start in range(0, len(self.frames), AHEAD):
            some = self.frames[start : start + AHEAD]
            yield from [self.scene.marks(frame.moments) for frame in some]

    def image(self, pixels: Array) -> Image.Image:
        image = Image.fromarray(pixels)
        image.putpalette(self.colours.tobytes())
        return image

    def delays(self, per_second: float) -> list[int]:
        """Each frame's length in whole ticks. Remainders carry over, so the total is right."""
        ends = accumulate((frame.seconds for frame in self.frames), initial=0.0)
        return [b - a for a, b in pairwise(int(end * per_second + 0.5001) for end in ends)]

    def for_browsers(self) -> "Film":
        """The same film, in which a frame too short for a browser gives its time to the next."""
        frames, seconds = [], 0.0
        for frame in self.frames:
            seconds += frame.seconds
            if seconds >= SHORTEST:
                frames.append(frame._replace(seconds=seconds))
                seconds = 0.0
        return replace(self, frames=frames)

    def encoded(
        self, encode: Callable[[list[Patch]], list[B]], grid: int = 1
    ) -> Generator[B, None, None]:
        """Patches whose corners lie on the `grid`, encoded while the next frames are drawn."""
        pictures = self.pictures()
        first = next(pictures)
        pairs = pairwise(chain([np.full_like(first, CLEAR), first], pictures))
        patches = (difference(*pair, grid) for pair in pairs)
        with closing(in_parallel(encode, in_batches(patches))) as batches:
            for batch in batches:
                yield from batch


def difference(under: Array, picture: Array, grid: int) -> Patch:
    changed = picture != under
    rows = changed.any(axis=1).nonzero()[0]
    if not len(rows):
        return Patch(0, 0, picture[:1, :1])
    top, bottom = int(rows[0]) // grid * grid, int(rows[-1]) + 1
    band = changed[top:bottom]
    columns = band.any(axis=0).nonzero()[0]
    left, right = int(columns[0]) // grid * grid, int(columns[-1]) + 1
    return Patch(left, top, (picture[top:bottom] * band.view(np.uint8))[:, left:right].copy())


def one_by_one(encode: Callable[[Patch], B]) -> Callable[[list[Patch]], list[B]]:
    return lambda patches: list(map(encode, patches))


def in_batches(patches: Iterable[Patch]) -> Iterator[list[Patch]]:
    """Each handing over between threads costs time, so several patches go at once."""
    batch, pixels = [], 0
    for patch in patches:
        batch.append(patch)
        pixels += max(patch.pixels.size, BATCH // 16)
        if pixels >= BATCH:
            yield batch
            batch, pixels = [], 0
    if batch:
        yield batch
