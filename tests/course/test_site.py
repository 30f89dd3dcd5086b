import functools
import http.server
import inspect
import io
import shutil
import subprocess
import sys
import threading

import pytest
import yaml
from pypdf import PdfReader

from helpers import ROOT, cli
from visualizer.course import perceptron
from visualizer.course.ownership import check_ours, take_over

STATEMENT = 'I checked it: "<b>all</b>" {{ 1 + 1 }} [x](y) *by hand*'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built by the wheel, from a folder far from the checkout."""
    home = tmp_path_factory.mktemp("site")
    source, installed = home / "source", home / "installed"
    shutil.copytree(ROOT / "visualizer", source / "visualizer")
    for name in "setup.cfg", "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), installed, "zip")
    words = [
        sys.executable,
        "-m",
        "visualizer",
        "site",
        "-o",
        home / "www" / "repo",
        "--ai-use",
        STATEMENT,
    ]
    subprocess.run(words, cwd=installed, check=True)  # -m looks in the working folder first
    return home / "www" / "repo"


@pytest.fixture(scope="module")
def address(site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/repo/"
        server.shutdown()


def test_every_link_works_under_a_sub_path(visit, address):
    page, links = visit(address, home=address), set()
    for name in "index.html", "gallery.html":
        page.goto(address + name)
        links |= set(
            page.evaluate("[...document.querySelectorAll('a, img')].map((e) => e.href ?? e.src)")
        )
    assert len(links) > 45 and all(link.startswith(address) for link in links)
    for link in sorted(links):
        assert page.request.get(link).ok, link
        if ".html" in link:
            page.goto(link)
    page.goto(address)
    page.get_by_text("met on the way").click()
    assert page.inner_text("#pocket") == "new pocket best 71.10%"


def test_the_report_has_its_parts_and_a_light_first_screen(visit, address):
    page = visit(address, home=address)
    page.wait_for_load_state("networkidle")
    assert (
        page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)")
        < 500_000
    )
    text = page.inner_text("main")
    assert STATEMENT in text and "written by an AI model" in text
    assert inspect.getsource(perceptron).strip() in text
    assert [h[:3] for h in page.locator("h4").all_inner_texts()] == [
        "1.1",
        "1.2",
        "1.3",
        "2.1",
        "2.2",
        "2.3",
    ]
    assert page.locator("figure img[alt]").count() == 6 and page.locator("math").count() >= 5
    assert page.locator("main > table:last-child tbody tr").count() == 8


def test_every_figure_prints_before_it_has_been_scrolled_to(visit, address):
    printed = PdfReader(io.BytesIO(visit(address, home=address).pdf()))
    assert sum(len(page.images) for page in printed.pages) == 6


def test_a_figure_plays_and_stops_from_a_file(visit, site):
    page = visit((site / "index.html").as_uri(), home=site.as_uri())
    for kind in ".gif", ".png":
        page.locator("figure button").first.click()
        assert page.locator("figure img").first.get_attribute("src").endswith("figure1" + kind)


@pytest.mark.parametrize("name", ["index.html", "gallery.html"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_fit_a_phone_and_are_accessible(visit, address, serious_findings, name, scheme):
    page = visit(address + name, (375, 700), home=address, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert serious_findings(page) == []


def test_only_our_own_unedited_files_are_replaced(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    (copy / "CNAME").write_text("mine")
    assert cli("site", "-o", copy, "--seed", "1").exit_code == 0
    assert (
        "seed 1," in (copy / "index.html").read_text(encoding="utf-8") and (copy / "CNAME").exists()
    )
    (copy / "index.html").write_text("my own report")
    assert "index.html has been edited" in cli("site", "-o", copy).stderr
    (copy / ".perceptron-viz.json").unlink()
    assert "was not written by this command" in cli("site", "-o", copy).stderr
    assert (copy / "index.html").read_text() == "my own report"

    (tmp_path / "index.html").write_text("new")
    check_ours(copy, ["index.html"], force=True)
    take_over(tmp_path, copy, ["index.html"])
    assert (copy / "index.html").read_text() == "new"


def test_the_course_layout_builds_strictly_and_its_code_runs_alone(tmp_path):
    result = cli("site", "--format", "mkdocs", "-o", tmp_path, "--seed", "7", "--ai-use", STATEMENT)
    assert result.exit_code == 0
    folder = tmp_path / "docs" / "exercises" / "perceptron"
    report = (folder / "index.md").read_text(encoding="utf-8")
    front = yaml.safe_load(report.split("---\n")[1])
    assert front["exercise"] == "perceptron" and front["ai_use"].endswith(STATEMENT)

    (tmp_path / "mkdocs.yml").write_text(
        "site_name: Course\nmarkdown_extensions:\n- pymdownx.snippets: {check_paths: true}"
    )
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    built = (tmp_path / "site" / "exercises" / "perceptron" / "index.html").read_text(
        encoding="utf-8"
    )
    assert all(f"def {name}(" in built for name in ("train", "generate"))
    assert sorted(path.name for path in (folder / "code").iterdir()) == ["main.py", "perceptron.py"]
