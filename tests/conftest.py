import os
import shutil
import socket

import pytest
from filelock import FileLock
from hypothesis import settings

from helpers import cli, command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def missing(reason):
    """CI must have every tool; elsewhere a missing one is a skip."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or missing("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a page. The test fails if it logs an error or asks for anything outside `home`."""
    contexts, faults = [], []

    def open_page(url, size=(1280, 720), home=None, **options):
        allowed = (home or url.split("#")[0], "data:", "blob:")
        options.setdefault("reduced_motion", "reduce")
        contexts.append(
            browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda entry: entry.type == "error" and faults.append(entry.text))
        page.on("request", lambda asked: asked.url.startswith(allowed) or faults.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def playground_address(tmp_path_factory):
    path = tmp_path_factory.mktemp("playground") / "playground.html"
    assert cli("playground", "-o", path).exit_code == 0
    return path.as_uri()


@pytest.fixture
def playground(visit, playground_address):
    def open_playground(fragment="", **options):
        page = visit(playground_address + fragment, **options)
        page.wait_for_selector("#arithmetic p")
        return page

    return open_playground


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that `build` makes. It is made once, and parallel workers share it."""
    home = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        home = home.parent
    with FileLock(home / "build.lock"):
        if not (home / "animations" / "results.json").exists():
            result = command("build", cwd=home)
            assert result.returncode == 0 and "86 (update 247)" in result.stdout
    return home / "animations"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Stock Firefox, which Playwright cannot drive, through Mozilla's own Marionette client.

    Use `navigate(url)`, `find_element("css selector", ...)` and `execute_script("return ...")`.
    A search waits for its element; `marionette_driver.Wait` waits for anything else.
    """
    from marionette_driver.marionette import Marionette

    path = shutil.which("firefox-esr") or missing("firefox-esr is not on PATH")
    home = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    driver = Marionette(
        bin=os.path.realpath(path), port=port, headless=True, workspace=home, gecko_log=str(home)
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        driver.timeout.implicit = 10
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def pdftoppm():
    return shutil.which("pdftoppm") or missing("pdftoppm (poppler-utils) is not on PATH")


@pytest.fixture
def pdflatex():
    return shutil.which("pdflatex") or missing("pdflatex (texlive-latex-base) is not on PATH")


@pytest.fixture
def serious_findings(request):
    axe = request.config.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        missing("axe-core is not installed: run `npm ci`")

    def audit(page):
        page.evaluate(axe.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]

    return audit
