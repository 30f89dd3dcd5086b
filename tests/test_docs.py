"""The examples in the docs run as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda page: page.name)
def test_shell_examples(page, tmp_path):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    script = "\n".join(line for line in lines if not line.startswith("scripts/"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    assert [
        name for name in re.findall(r"-o (\S+)", script) if not (tmp_path / name).exists()
    ] == []


def test_python_examples(tmp_path):
    code = "\n".join(blocks(ROOT / "docs" / "python.md", "python"))
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert f"# {printed}" in code and (tmp_path / "moons.png").exists()


def test_the_recorders_example_runs(tmp_path):
    (code,) = (b for b in blocks(ROOT / "docs" / "own-run.md", "python") if "Recorder" in b)
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "network.gif").exists()


def test_the_readme_turns_a_loop_into_a_gif_in_three_lines(tmp_path):
    (code,) = blocks(ROOT / "README.md", "python")
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert code.count("# added") == 3 and (tmp_path / "mine.gif").exists()


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", prose):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", line).replace(" ", "-") for line in headings]
