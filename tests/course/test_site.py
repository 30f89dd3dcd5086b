import inspect
import io
import os
import shutil
import subprocess

import numpy as np
import pytest
import yaml
from playwright.sync_api import expect
from pypdf import PdfReader

import visualizer
from helpers import ROOT, cli
from visualizer.course import perceptron
from visualizer.course.ownership import check_ours, take_over

TARGETS = "(all) => all.map((e) => new URL(e.href ?? (e.src || e.srcset), location).href)"


def test_every_link_works_under_a_sub_path(visit, address):
    page, links = visit(address, home=address), set()
    for name in "index.html", "gallery.html", "past-the-line.html":
        page.goto(address + name)
        links |= set(page.eval_on_selector_all("a, img, source", TARGETS))
    assert len(links) > 45 and all(link.startswith(address) for link in links)
    for link in sorted(links):
        assert page.request.get(link).ok, link
        if ".html" in link:
            page.goto(link)
    page.goto(address)
    page.get_by_text("met on the way").click()
    expect(page.locator("main")).to_contain_text("new pocket best 71.10%")


def test_the_report_has_its_parts_and_a_light_first_screen(visit, address, statement):
    page = visit(address, home=address)
    page.wait_for_load_state("networkidle")
    assert (
        page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)")
        < 500_000
    )
    text = page.inner_text("main")
    assert statement in text and "written by an AI model" in text
    assert inspect.getsource(perceptron).strip() in text
    assert [h[:3] for h in page.locator("h4").all_inner_texts()] == [
        "1.1",
        "1.2",
        "1.3",
        "2.1",
        "2.2",
        "2.3",
    ]
    assert page.locator("picture img[alt]").count() == 8 and page.locator("math").count() >= 5
    assert page.locator("main > table:last-child tbody tr").count() == 8


@pytest.mark.parametrize("size", [(375, 667), (740, 340), (1024, 768), (1280, 720)])
def test_the_first_screen_shows_the_animation_and_its_button(visit, address, size):
    page = visit(address, size, home=address, has_touch=True)
    picture, button = (page.locator(part).first.bounding_box() for part in ("img", ".play"))
    assert picture["y"] < size[1] / 2 and button["y"] + button["height"] <= size[1]


@pytest.mark.parametrize("size", [(375, 667), (1280, 720)])
def test_the_contents_lead_to_every_heading(visit, address, size):
    page = visit(address, size, home=address, has_touch=True)
    headings = page.locator("h2, h3, h4")
    assert page.locator(".toc a").all_inner_texts() == headings.all_inner_texts()
    page.locator(".toc a", has_text="2.1").tap()
    assert abs(headings.filter(has_text="2.1").bounding_box()["y"]) < 2


@pytest.mark.parametrize("name", ["exercise1.html", "exercise2.html", "playground.html"])
def test_there_is_a_way_back(visit, address, name):
    page = visit(address + name, (375, 667), home=address, has_touch=True)
    page.locator("#home").tap()
    page.wait_for_url(address + "index.html")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_figure_prints_light_before_it_has_been_scrolled_to(visit, address, scheme):
    page = visit(address, home=address, color_scheme=scheme)
    images = [i.image for sheet in PdfReader(io.BytesIO(page.pdf())).pages for i in sheet.images]
    assert [np.mean(image.convert("L")) > 200 for image in images] == [True] * 8


def test_tables_print_no_larger_than_the_text(visit, address):
    page = visit(address, home=address)
    page.emulate_media(media="print")
    size = "(e) => parseFloat(getComputedStyle(e).fontSize)"
    text, *others = (page.eval_on_selector(s, size) for s in ("main > p", "td", "th", "figcaption"))
    assert max(others) <= text


@pytest.mark.parametrize("name", ["index.html", "gallery.html", "past-the-line.html"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_fit_a_phone_and_are_accessible(visit, address, serious_findings, name, scheme):
    page = visit(address + name, (375, 700), home=address, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert serious_findings(page) == []


def test_past_the_line_gives_the_numbers_of_its_runs(site):
    text = (site / "past-the-line.html").read_text(encoding="utf-8")
    assert "The best line gets 75.00%" in text
    assert "After 29 updates, w = (2, 2, −5) and b = −1" in text
    solved = visualizer.load("xor", hidden=2, epochs=100, seed=1).pocket
    assert solved.accuracy == 1 and f"right after {solved.update} updates" in text


def test_only_our_own_unedited_files_are_replaced(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    (copy / "CNAME").write_text("mine")
    assert cli("site", "-o", copy, "--seed", 2).exit_code == 0 and (copy / "CNAME").exists()
    report = (copy / "index.html").read_text(encoding="utf-8")
    assert "seed 2," in report and "<title>The perceptron, when there is no line to find" in report
    (copy / "index.html").write_text("my own report")
    assert "index.html has been edited" in cli("site", "-o", copy).stderr
    (copy / ".perceptron-viz.json").unlink()
    assert "was not written by this command" in cli("site", "-o", copy).stderr
    assert (copy / "index.html").read_text() == "my own report"

    (tmp_path / "index.html").write_text("new")
    check_ours(copy, ["index.html"], force=True)
    take_over(tmp_path, copy, ["index.html"])
    assert (copy / "index.html").read_text() == "new"


@pytest.mark.skipif(os.name != "posix", reason="the workflow's step is for bash")
def test_the_workflow_asks_for_the_students_site(statement, tmp_path, monkeypatch):
    def shell(script):
        return subprocess.check_output(["bash", "-ec", script], encoding="utf-8")

    def build_site(root, *options):  # the build itself is slow, and tested above
        asked.append(options)
        return root

    asked = []
    monkeypatch.setattr("visualizer.course.site.build_site", build_site)
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / ".gitignore", tmp_path)
    workflow = yaml.safe_load((ROOT / ".github" / "workflows" / "pages.yml").read_bytes())
    step = next(step["run"] for step in workflow["jobs"]["build"]["steps"] if "run" in step)
    step = step.replace("scripts/run", r"printf '%s\n'")
    assert shell(step).splitlines() == ["site", "-o", "site"]

    cli("site", "--seed", 2, "--order", "shuffle", "--ai-use", statement)
    shell("git init -q && git add -A && git clean -qfdx")  # all that a checkout would have
    cli(*shell(step).splitlines())
    assert asked[1] == asked[0] and asked[1][0].seed == 2 and statement in asked[1]
