import csv
import io
import struct
import subprocess

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

import visualizer
from helpers import decoded, load, visibly_different
from visualizer.export.film import Film
from visualizer.export.pictures import scene_of
from visualizer.render.scene import Look
from visualizer.render.theme import LIGHT
from visualizer.story.pacing import Pacing, timeline
from visualizer.views import VIEWS

STEADY = {"pace": "update", "fps": 30, "tween": 0}


def painted(log, pacing, size=(960, 540)):
    film = Film(scene_of([log], Look(size), None), timeline([log], pacing))
    return [film.colours[picture] for picture in film.pictures()]


@pytest.mark.parametrize("kind", ["gif", "webp", "apng"])
def test_decoded_frames_are_exactly_those_drawn_and_last_as_long(kind, tmp_path):
    log, path = load("overlapping"), tmp_path / f"run.{kind}"
    visualizer.animate(log, path, steps=(1, 31), size=(641, 361), **STEADY)
    frames, durations = decoded(path)
    assert np.array_equal(frames, painted(log, Pacing("update", (1, 31), 30, 0), (641, 361)))
    assert (sum(durations[:-1]), durations[-1]) == (1000, 3000)
    assert Image.open(path).info["loop"] == 0


def test_a_gif_keeps_to_what_every_viewer_plays(tmp_path):
    """Read block by block, as the GIF89a specification lays them out."""
    visualizer.animate(load("overlapping"), tmp_path / "run.gif", steps=(1, 40), fps=50)
    gif = io.BytesIO((tmp_path / "run.gif").read_bytes())

    def data():
        return b"".join(iter(lambda: gif.read(gif.read(1)[0]), b""))

    signature, width, height, flags = struct.unpack("<6sHHB2x", gif.read(13))
    assert (signature, width, height, flags >> 7) == (b"GIF89a", 960, 540, 1)
    gif.read(3 * 2 ** (flags % 8 + 1))
    assert (gif.read(2), data()) == (b"!\xff", b"NETSCAPE2.0\x01\0\0")
    for frame in range(40):
        assert gif.read(2) == b"!\xf9"
        flags, delay = struct.unpack("<BHx", data())
        disposal, transparent = flags >> 2, flags & 1
        assert (disposal, transparent) == (1, frame > 0) and delay >= 2
        mark, left, top, across, down, flags, bits = struct.unpack("<c4HBB", gif.read(11))
        assert (mark, flags, bits) == (b",", 0, 8)  # no palette of its own, and no interlacing
        assert left + across <= width and top + down <= height
        assert frame or (across, down) == (width, height)
        assert data()
    assert gif.read() == b";"


def test_ffmpeg_decodes_the_gif_alike(tmp_path):
    log, path = load("overlapping"), tmp_path / "run.gif"
    visualizer.animate(log, path, steps=(1, 20), size=(480, 270), **STEADY)
    _, *frames = imageio_ffmpeg.read_frames(str(path), output_params=["-fps_mode", "passthrough"])
    assert frames == [
        f.tobytes() for f in painted(log, Pacing("update", (1, 20), 30, 0), (480, 270))
    ]


@pytest.mark.parametrize("kind", ["webp", "apng"])
@pytest.mark.parametrize(("fps", "every"), [(90, 1), (96, 2), (120, 2)])
def test_no_frame_is_so_short_that_browsers_slow_it(kind, fps, every, tmp_path):
    log, path = load("overlapping"), tmp_path / f"run.{kind}"
    visualizer.animate(log, path, pace="update", steps=(1, 12), fps=fps, size=(480, 270))
    frames, durations = decoded(path)
    assert min(durations) > 10 and sum(durations) == pytest.approx(11_000 / fps + 3000, abs=1)
    drawn = painted(log, Pacing("update", (1, 12), fps), (480, 270))
    assert np.array_equal(frames, drawn[every - 1 :: every])


def test_chromium_decodes_the_gif_alike(visit, tmp_path):
    log, page = load("overlapping"), tmp_path / "blank.html"
    visualizer.animate(log, tmp_path / "run.gif", steps=(1, 20), size=(480, 270), **STEADY)
    page.write_text("<title>blank</title>")
    sums = visit(page.as_uri()).evaluate(
        """async (bytes) => {
          const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
          const pen = new OffscreenCanvas(480, 270).getContext("2d");
          const sums = [];
          for (let frameIndex = 0; frameIndex < 20; frameIndex++) {
            pen.drawImage((await decoder.decode({ frameIndex })).image, 0, 0);
            const { data } = pen.getImageData(0, 0, 480, 270);
            sums.push(data.reduce((a, b) => a + b) - 255 * 480 * 270);
          }
          return sums;
        }""",
        list((tmp_path / "run.gif").read_bytes()),
    )
    assert sums == [f.sum() for f in painted(log, Pacing("update", (1, 20), 30, 0), (480, 270))]


@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_decoded_points_and_sides_are_those_of_the_log(tie, tmp_path):
    log = load("tiny", tie=tie)
    visualizer.animate(log, tmp_path / "run.gif", pace="update", fps=2, tween=0)
    chart = scene_of([log], Look(), None).panels[0][1].chart
    ink = {ImageColor.getrgb(code): name for name, code in reversed(LIGHT.items())}

    def ink_at(frame, point):
        x, y = chart.at(*point)
        return ink.get(tuple(frame[int(y), int(x)]))

    for frame, step in zip(decoded(tmp_path / "run.gif")[0], log, strict=True):
        for point, y in zip(log.data.X, log.data.y, strict=True):
            z = np.dot(step.w, point) + step.b
            right = (z > 0) == y if z else tie == ("negative", "positive")[y]
            under_a_line = z == 0 or np.dot(step.w_before, point) + step.b_before == 0
            if not under_a_line or tuple(point) == step.x:
                assert ink_at(frame, point) == (f"class{y}" if right else "paper")  # or hollow
        if z := np.dot(step.w, (4.7, 2.2)) + step.b:
            assert ink_at(frame, (4.7, 2.2)) == f"tint{int(z > 0)}"
        x, y = map(int, chart.at(*step.x))
        assert (frame[y - 20 : y + 20, x - 20 : x + 20] == ImageColor.getrgb(LIGHT["alert"])).all(
            2
        ).sum() > 100


def test_once_does_not_loop(tmp_path):
    visualizer.animate(load("tiny"), tmp_path / "run.gif", once=True)
    assert "loop" not in Image.open(tmp_path / "run.gif").info


def test_mp4_is_plain_h264_even_at_an_odd_size(tmp_path):
    log = load("tiny")
    visualizer.animate(log, tmp_path / "run.mp4", size=(641, 361), **STEADY)
    about, *frames = imageio_ffmpeg.read_frames(str(tmp_path / "run.mp4"))
    assert (about["codec"], about["pix_fmt"][:7], about["size"]) == ("h264", "yuv420p", (642, 362))
    assert len(frames) == 6 + 90
    probe = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", tmp_path / "run.mp4"]
    # One name stands for the matrix, the primaries and the transfer only if all three agree.
    assert b"yuv420p(tv, bt709, progressive)" in subprocess.run(probe, capture_output=True).stderr
    seen = np.frombuffer(frames[3], np.uint8).reshape(362, 642, 3)[:361, :641]
    assert visibly_different(seen, painted(log, Pacing(**STEADY), (641, 361))[3]) == 0


def test_a_folder_holds_one_runs_frames_and_keeps_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    visualizer.animate(load("tiny"), tmp_path, **STEADY)
    visualizer.animate(load("tiny"), tmp_path, steps=(6, 7), **STEADY)
    assert sorted(p.name for p in tmp_path.iterdir()) == [
        "frame-000001.png",
        "frame-000002.png",
        "notes.txt",
    ]
    assert np.array_equal(
        decoded(tmp_path / "frame-000002.png")[0][0], painted(load("tiny"), Pacing(**STEADY))[-1]
    )


def test_slides_are_vector_pages_before_and_after_each_update(tmp_path):
    visualizer.animate(load("tiny"), tmp_path / "steps.pdf", pace="update")
    pages = PdfReader(tmp_path / "steps.pdf").pages
    assert len(pages) == 14 and not any(page.images for page in pages)
    assert all(f"update {n // 2} of 7" in page.extract_text() for n, page in enumerate(pages, 1))


@pytest.mark.parametrize(("source", "view"), [("overlapping", None), ("tiny", VIEWS)])
def test_a_pdf_shows_what_the_png_shows(source, view, pdftoppm, tmp_path):
    for name in "plain.png", "page.pdf":
        visualizer.figure(load(source), tmp_path / name, step=5, view=view, theme="dark")
    options = "-png", "-singlefile", "-scale-to-x", "1920", "-scale-to-y", "1080"
    subprocess.run([pdftoppm, *options, "page.pdf", "page"], cwd=tmp_path, check=True)
    page, plain = (decoded(tmp_path / name)[0][0] for name in ("page.png", "plain.png"))
    assert visibly_different(page, plain, block=8) < 0.001


@pytest.mark.parametrize("size", [(480, 270), (1001, 563), (700, 700)])
def test_a_still_has_the_size_asked_for(size, tmp_path):
    visualizer.figure(load("tiny"), tmp_path / "still.png", size=size)
    assert Image.open(tmp_path / "still.png").size == size


def test_names_stay_text_in_pictures_and_tables(tmp_path):
    log = visualizer.train([[0, 1], [1, 0]], ["<b>", "@x"], features=["$a_b$", "=1+1"], name="$^$")
    visualizer.figure(log, tmp_path / "still.pdf")
    text = PdfReader(tmp_path / "still.pdf").pages[0].extract_text()
    assert all(name in text for name in ("$a_b$", "=1+1", "<b>", "$^$"))
    visualizer.save(log, tmp_path / "steps.csv")
    assert '"x2 (=1+1)"' in (tmp_path / "steps.csv").read_text()


def test_the_table_of_updates_is_the_log(tmp_path):
    log = load("tiny")
    visualizer.save(log, tmp_path / "steps.csv")
    rows = csv.DictReader((tmp_path / "steps.csv").read_text().splitlines())
    columns = "epoch", "sample", "x1", "z", "prediction", "w1_before", "w2", "b", "accuracy"
    assert [[float(row[c]) for c in columns] for row in rows] == [
        [s.epoch, s.sample, s.x[0], s.z, s.prediction, s.w_before[0], s.w[1], s.b, s.accuracy]
        for s in log
    ]
