"""What is committed in animations/ is what `build` makes today.

Another release of a library may write other bytes for the same picture, so files that differ are
decoded and compared as pictures: edges may be softer, but no digit or line may change.
"""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence

import visualizer
from pictures import lessons, media

COMMITTED = Path(__file__).parents[2] / "animations"
WIDTH, HEIGHT = 960, 540


def look_alike(*images):
    first, second = (media.blurred(i.convert("RGB"), max(1, i.width / WIDTH)) for i in images)
    return first.shape == second.shape and abs(first - second).max() < 32


def same_frames(*paths):
    with Image.open(paths[0]) as first, Image.open(paths[1]) as second:
        return first.n_frames == second.n_frames and all(
            a.info.get("duration") == b.info.get("duration") and look_alike(a, b)
            for a, b in zip(*map(ImageSequence.Iterator, (first, second)), strict=True)
        )


def same_content(*paths, request):
    match paths[0].suffix:
        case ".gif" | ".png":
            return same_frames(*paths)
        case ".pdf":
            images, words = zip(*(media.pdf_page(path, WIDTH) for path in paths), strict=True)
            first, second = ([word.text for word in page] for page in words)
            return first == second and look_alike(*images)
        case ".svg":
            browser = request.getfixturevalue("browser")
            return look_alike(*(media.svg_image(browser, path, (WIDTH, HEIGHT)) for path in paths))
        case ".json":
            first, second = (json.loads(path.read_bytes(), parse_float=rounded) for path in paths)
            return first == second
    return paths[0].read_bytes() == paths[1].read_bytes()


def rounded(numeral):
    return f"{float(numeral):.6g}"


def test_the_committed_files_are_not_stale(built, request):
    stale = [
        path.name
        for path in sorted(built.iterdir())
        if not (committed := COMMITTED / path.name).exists()
        or not (
            path.read_bytes() == committed.read_bytes()
            or same_content(path, committed, request=request)
        )
    ]
    assert not stale, "run `scripts/run build` and commit animations/"


@pytest.mark.parametrize("kind", ["gif", "png", "pdf", "svg"])
def test_one_changed_digit_makes_a_file_stale(kind, tmp_path, request):
    log, paths = lessons.mixed()[0], [tmp_path / f"{n}.{kind}" for n in range(3)]
    for path, title in zip(paths, ["Run 80", "Run 80", "Run 88"], strict=True):
        if kind == "gif":
            visualizer.animate(log, path, steps=(1, 2), title=title)
        else:
            visualizer.figure(log, path, size=(WIDTH, HEIGHT), title=title)
    assert same_content(paths[0], paths[1], request=request)
    assert not same_content(paths[0], paths[2], request=request)


def test_softer_edges_look_alike_but_a_moved_line_does_not():
    figure = Image.open(COMMITTED / "figure6.png").convert("RGB")
    nudged, moved = (ImageChops.offset(figure, 0, pixels) for pixels in (1, 3))
    assert look_alike(figure, Image.blend(figure, nudged, 0.3).quantize(64, dither=0))
    assert not look_alike(figure, moved)
