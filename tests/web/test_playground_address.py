"""The playground keeps its whole lesson in its address."""

from helpers import FIXTURES, at_rest
from playgrounds import edit, shown_w


def test_the_address_keeps_up_with_a_stream(playground):
    page = playground()
    page.select_option("#speed", "60")
    page.click("#stream")
    page.wait_for_url(lambda url: len(url) > 600)
    page.click("#stream")
    page.click("#one")
    points = at_rest(page).inner_text("#points")
    page.reload()
    page.wait_for_selector("#arithmetic p")
    assert at_rest(page).inner_text("#points") == points


def test_the_theme_outlasts_a_reload(playground):
    page = playground()
    page.click("#theme")
    page.reload()
    page.wait_for_selector("#arithmetic p")
    assert page.get_attribute("html", "data-theme") == "dark"


def test_a_link_made_by_release_0_1_0_opens_on_the_same_lesson(playground):
    page = playground((FIXTURES / "playground-link-0.1.0.txt").read_text().strip())
    figures = [page.inner_text(f"#{name}") for name in ("points", "mistakes", "radius", "norm")]
    assert figures == ["7", "5", "2.88", "2.06"]
    assert shown_w(at_rest(page).inner_text("#arithmetic")) == [-0.68, 1.4]


def test_undo_redo_reset_and_a_link_restore_everything(playground):
    page = playground()

    def state(page):
        fields = [page.input_value(f"#{name}") for name in ("u1", "mistake", "margin", "noise")]
        w = shown_w(at_rest(page).inner_text("#arithmetic"))
        return (
            at_rest(page).inner_text(".figures"),
            w,
            fields,
            page.get_attribute("#away", "aria-pressed"),
        )

    page.fill("#noise", "0.3")
    page.click("#away")
    assert (page.input_value("#u1"), page.input_value("#mistake")) == ("-1", "wc - eta*y*xc")
    edit(page, "#u1", "2")
    for _ in range(9):
        page.click("#one")
    before = state(page)
    assert state(playground("#" + page.url.split("#")[1])) == before
    page.click("#reset")
    assert at_rest(page).inner_text("#points") == "0"
    for button in "#undo", "#undo", "#redo":
        page.click(button)
    assert state(page) == before
    assert "cannot be opened" in playground("#" + page.url.split("#")[1][:-9]).inner_text("#notice")
