import pytest

import visualizer
from lectures import settle

# The page's scripts share one scope, so a last line can hand their parts to a test.
LAST_LINE = "</script>\n</body>"
PROBE = "window.probe = { CONTENT, RUNS, resolve, screens, calm, advance, cursorsNow };"


@pytest.fixture
def lecture(visit, tmp_path):
    def open_lecture(log, fragment="", view=None, vs=None, script=None, **options):
        path = tmp_path / f"lecture-{len(list(tmp_path.iterdir()))}.html"
        visualizer.player(log, path, view=view, vs=vs)
        path.write_text(path.read_text("utf-8").replace(LAST_LINE, PROBE + LAST_LINE), "utf-8")
        page = visit("about:blank", home=path.as_uri(), **options)
        if script:
            page.add_init_script(path=script)
        page.goto(path.as_uri() + fragment)
        settle(page)
        return page

    return open_lecture
