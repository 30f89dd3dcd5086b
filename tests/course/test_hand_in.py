"""The code that a student hands in runs alone, and agrees with the report."""

import subprocess
import sys

import pytest

from visualizer.course.activity import run_activity, summary_table
from visualizer.course.report import hand_in
from visualizer.log.settings import Settings

ONLY_NUMPY = """
import runpy, sys
sys.modules.update(dict.fromkeys(["visualizer", "scipy", "matplotlib"]))
runpy.run_path("main.py")
"""


@pytest.mark.parametrize(
    ("seed", "order"), [(42, "given"), (2, "given"), (7, "shuffle"), (4, "reshuffle")]
)
def test_the_hand_in_prints_the_reports_summary(seed, order, tmp_path):
    settings = Settings(seed=seed, order=order)
    for name, text in hand_in(settings).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-c", ONLY_NUMPY], cwd=tmp_path, encoding="utf-8"
    )
    assert printed == summary_table(run_activity(settings)) + "\n"
