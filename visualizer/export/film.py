"""A scene and its timeline, as a stream of frames and of the changes between them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from ..data.dataset import Array
from ..progress import tracked
from ..render.compositor import Compositor
from ..render.palette import palette_of
from ..render.scene import Scene
from ..story.pacing import Frame

A = TypeVar("A")
B = TypeVar("B")
WORKERS = min(4, os.cpu_count() or 1)


class Patch(NamedTuple):
    """The rectangle in which a frame differs from the one before; CLEAR where it does not."""

    left: int
    top: int
    pixels: Array
    rewound: bool  # the patch before this one must be undone first


@dataclass(frozen=True)
class Film:
    scene: Scene
    frames: list[Frame]
    loop: bool = True
    fps: float | None = None

    @property
    def colours(self) -> Array:
        return palette_of(self.scene.theme).colours

    def pictures(self) -> Iterator[Array]:
        """Each frame as palette indices."""
        compositor = Compositor(self.scene.size, self.scene.theme, self.scene.backdrop)
        for frame in tracked(self.frames, len(self.frames), "drawing"):
            yield compositor.frame(self.scene.marks(frame.moments))

    def image(self, pixels: Array) -> Image.Image:
        image = Image.fromarray(pixels)
        image.putpalette(self.colours.tobytes())
        return image

    def delays(self, per_second: float) -> list[int]:
        """Each frame's length in whole ticks. Remainders carry over, so the total is right."""
        ends = accumulate((frame.seconds for frame in self.frames), initial=0.0)
        return [b - a for a, b in pairwise(int(end * per_second + 0.5001) for end in ends)]

    def encoded(
        self, encode: Callable[[Patch], B], grid: int = 1, rewind: bool = False
    ) -> Iterator[B]:
        """Patches whose corners lie on the `grid`, encoded while the next frames are drawn."""
        pairs = against_nearest(self.pictures(), rewind)
        return in_parallel(encode, (difference(*pair, grid=grid) for pair in pairs))


def against_nearest(
    pictures: Iterable[Array], rewind: bool
) -> Iterator[tuple[Array | None, Array, bool]]:
    """Each picture with the one that it is drawn over, and whether that takes a rewind.

    A perceptron's line tends to swing back, so undoing the last patch often gets closer.
    """
    under = shown = None
    for picture in pictures:
        rewound = rewind and under is not None and unlike(under, picture) < unlike(shown, picture)
        under, shown = under if rewound else shown, picture
        yield under, picture, rewound


def unlike(a: Array | None, b: Array) -> int:
    return b.size if a is None else int(np.count_nonzero(a[::4] != b[::4]))


def difference(under: Array | None, picture: Array, rewound: bool, grid: int) -> Patch:
    if under is None:
        return Patch(0, 0, picture, False)
    changed = (picture != under).view(np.uint8)
    rows = changed.max(axis=1).nonzero()[0]
    if not len(rows):
        return Patch(0, 0, changed[:1, :1], rewound)
    top, bottom = int(rows[0]) // grid * grid, int(rows[-1]) + 1
    changed = changed[top:bottom]
    columns = changed.max(axis=0).nonzero()[0]
    left, right = int(columns[0]) // grid * grid, int(columns[-1]) + 1
    close_gaps(changed.reshape(-1))
    return Patch(left, top, picture[top:bottom, left:right] * changed[:, left:right], rewound)


def close_gaps(changed: Array) -> None:
    """Repaint the few unchanged pixels between changed ones: whole strokes compress better."""
    for shift in 1, 2, 4:
        changed[shift:] = changed[shift:] | changed[:-shift]
    for shift in 1, 2, 4:
        changed[:-shift] = changed[:-shift] & changed[shift:]


def in_parallel(work: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """Like `map`, on threads, with only a few items in hand at once so that memory stays flat."""
    with ThreadPoolExecutor(WORKERS) as pool:
        waiting: deque[Future[B]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > WORKERS + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
