"""The course's layout, built by MkDocs with the configuration that the manual gives."""

import re
import subprocess
import sys

import pytest
import yaml
from playwright.sync_api import expect

from helpers import ROOT, cli

THEME = """
site_name: Course
plugins: []
theme:
  name: material
  font: false  # no outside request
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Go dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Go light}}
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory, statement):
    home = tmp_path_factory.mktemp("course")
    result = cli("site", "--format", "mkdocs", "-o", home, "--seed", 7, "--ai-use", statement)
    assert result.exit_code == 0
    manual = (ROOT / "docs" / "publishing.md").read_text(encoding="utf-8")
    config = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
    (home / "mkdocs.yml").write_text(THEME + config)
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", home / "mkdocs.yml"]
    subprocess.run(build, cwd=home.parent, check=True)
    return home


@pytest.fixture
def page(visit, course):
    report = course / "site" / "exercises" / "perceptron" / "index.html"
    return visit(report.as_uri(), (375, 667), home=course.as_uri(), has_touch=True)


def test_the_hand_in_is_one_page_and_two_files_of_code(course, statement):
    folder = course / "docs" / "exercises" / "perceptron"
    assert list(course.glob("docs/**/*.md")) == [folder / "index.md"]
    assert sorted(path.name for path in (folder / "code").iterdir()) == ["main.py", "perceptron.py"]
    report = (folder / "index.md").read_text(encoding="utf-8")
    front = yaml.safe_load(report.split("---\n")[1])
    assert front["exercise"] == "perceptron" and front["ai_use"].endswith(statement)
    printed = subprocess.check_output([sys.executable, folder / "code/main.py"], encoding="utf-8")
    assert len(printed.splitlines()) == 10 and report.endswith(printed)


def test_the_page_has_its_listings_and_fits_a_phone(page):
    text = page.inner_text("body")
    assert "def train(" in text and "def generate(" in text
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_an_animation_holds_a_frame_and_follows_the_themes_switch(page):
    figure = page.locator("figure").first
    figure.get_by_label("Previous frame").tap()
    expect(figure.locator("canvas")).to_be_visible()
    corner = "document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[1]"
    assert page.evaluate(corner) == 255
    page.get_by_title("Go dark").tap()
    page.wait_for_function(f"() => {corner} < 40")
    figure.get_by_text("Play").tap()
    expect(figure.locator("canvas")).to_be_hidden()


def test_a_player_leads_back_to_the_report(page):
    report = page.url
    page.get_by_text("met on the way").tap()
    page.locator("#home").tap()
    page.wait_for_url(report)
