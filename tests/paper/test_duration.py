import numpy as np
import pytest
from imageio_ffmpeg import count_frames_and_secs

import visualizer
from helpers import decoded, flashing_share, load
from visualizer.story.pacing import TICK, Pacing, timeline


@pytest.mark.parametrize(
    ("source", "seconds", "options"),
    [
        ("tiny", 8, {}),
        ("tiny", 2, {"pace": "sample"}),
        ("overlapping", 8, {"theme": "dark"}),
        ("xor", 2.55, {"vs": {"eta": 1}}),
        ("halfplane", 5, {"steps": (3, 90)}),
    ],
)
def test_a_gif_is_exactly_that_long_and_does_not_flash(source, seconds, options, tmp_path):
    path = tmp_path / "a.gif"
    visualizer.animate(load(source), path, duration=seconds, size=(480, 270), **options)
    frames, milliseconds = decoded(path)
    assert sum(milliseconds) == round(1000 * seconds) and min(milliseconds) >= 20
    assert flashing_share(frames, np.divide(milliseconds, 1000)) <= 1 / 36


def test_so_is_a_video(tmp_path):
    visualizer.animate(load("tiny"), tmp_path / "a.mp4", duration=3, size=(480, 270))
    assert count_frames_and_secs(tmp_path / "a.mp4")[0] == 3 * 25


@pytest.mark.parametrize("seconds", [2, 3.3, 8, 20, 90])
@pytest.mark.parametrize("source", ["tiny", "separable", "overlapping", "halfplane", "moons"])
def test_the_story_keeps_its_start_its_best_line_and_its_end(source, seconds):
    log = load(source)
    frames = timeline([log], Pacing(duration=seconds))
    moments, lengths = [frame.moments[0] for frame in frames], [frame.seconds for frame in frames]
    assert sum(lengths) == pytest.approx(seconds) and min(lengths) >= TICK - 1e-9
    assert (moments[0].kind, moments[-1].kind) == ("start", "end")
    assert lengths[-1] == pytest.approx(min(seconds / 4, 3), abs=TICK + 1e-9)
    assert {1, log.pocket.update, log.updates} <= {moment.after for moment in moments}
    if seconds >= 8:  # there is time to ask before the first answer
        assert not moments[1].fast and (log.data.arriving or moments[1].phase < moments[-1].phase)
