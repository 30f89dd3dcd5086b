"""The playground's page, used with a mouse and a keyboard."""

import io
import re

import numpy as np
import pytest
from marionette_driver import Wait
from PIL import Image, ImageColor

import visualizer
from helpers import at_rest, cli, decoded, link_to
from playgrounds import edit, numbers, shown_w
from visualizer.analysis import theory
from visualizer.learners.training import rerun
from visualizer.log.expressions import FUNCTIONS, SCALARS
from visualizer.render.theme import LIGHT
from visualizer.story import catalogue
from visualizer.web.playground import EXAMPLES, playground_page


def exported(page, button, path):
    with page.expect_download() as saving:
        page.click(button)
    saving.value.save_as(path)
    return visualizer.load(path)


def test_clicks_drags_and_edits_become_a_gif_with_the_same_w(playground, tmp_path):
    page = playground()
    box = page.locator("#stage").bounding_box()

    def click(across, down):
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    for spot in (0.7, 0.2), (0.3, 0.2), (0.6, 0.8):
        click(*spot)
    log = exported(page, "#export-log", tmp_path / "first.json")
    assert (
        at_rest(page).inner_text("#bound").endswith(f"= {theory.online_bound(log).bound[-1]:.1f}")
    )

    # Two of the points tell where the plane is on the screen, and so where u's tip is.
    (a, _), (b, _) = log.data.X[:2]
    unit = 0.4 * box["width"] / (a - b)
    tip = (
        box["x"] + 0.7 * box["width"] + (1 - a) * unit,
        box["y"] + 0.2 * box["height"] + (log.data.X[0, 1] - 0.5) * unit,
    )
    page.mouse.move(*tip)
    page.mouse.down()
    page.mouse.move(tip[0] - 2 * unit, tip[1], steps=4)
    page.mouse.up()
    assert float(page.input_value("#u1")) == pytest.approx(-1, abs=0.05)
    assert (
        "u has moved" in at_rest(page).inner_text("#bound")
        and at_rest(page).inner_text("#points") == "3"
    )

    edit(page, "#mistake", "wc + 2*y*xc/t")
    for spot in (0.8, 0.6), (0.2, 0.7), (0.9, 0.3):
        click(*spot)
    log = exported(page, "#export-log", tmp_path / "class.json")
    assert shown_w(at_rest(page).inner_text("#arithmetic")) == pytest.approx(log.w, abs=0.0051)
    assert log.data.truth is None
    assert [rules.since for rules in log.settings.rules] == [1, 4]
    assert (
        cli(
            "animate", tmp_path / "class.json", "-o", tmp_path / "class.gif", "--fps", "5"
        ).exit_code
        == 0
    )
    assert len(decoded(tmp_path / "class.gif")[0]) >= 6
    assert cli("step", tmp_path / "class.json", "-o", tmp_path / "class.html").exit_code == 0
    assert (
        exported(page, "#export-csv", tmp_path / "class.csv").data.X.tolist() == log.data.X.tolist()
    )

    page.select_option("#example", "standard")
    page.click("#replay")
    assert (
        "M ≤" in at_rest(page).inner_text("#bound") and at_rest(page).inner_text("#points") == "6"
    )


@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize("name", EXAMPLES)
def test_python_retrains_each_example_to_the_browsers_weights(playground, name, away, tmp_path):
    page = playground(link_to([], away=away))
    page.select_option("#example", name)
    page.click("#adversary")
    for _ in range(8):
        page.click("#one")
    log = exported(page, "#export-log", tmp_path / "run.json")
    assert rerun(log).w == pytest.approx(log.w) and len(log.data) == 8
    assert shown_w(at_rest(page).inner_text("#arithmetic")) == pytest.approx(log.w, abs=0.0051)


def middle_of(picture, ink):
    """Where the pixels of one colour lie, on average, as shares of the width and the height."""
    close = abs(np.array(picture, int)[..., :3] - ImageColor.getrgb(LIGHT[ink])).max(axis=2) < 6
    return np.argwhere(close).mean(axis=0)[::-1] / close.shape[::-1]


def test_normals_that_point_away_do_so_in_the_export_too(playground, visit, tmp_path):
    points = [[2.2, -0.5], [2, 1], [2, 2], [2.5, 0], [-2, 1], [-2, -1], [-2, -2], [-2.5, 0]]
    page = playground(link_to(points, away=True))
    log = exported(page, "#export-log", tmp_path / "away.json")
    assert shown_w(at_rest(page).inner_text("#arithmetic")) == list(log.w) == [-2.2, 0.5]
    assert theory.online_bound(log).bound[-1] == pytest.approx(3**2 * 1.25, abs=1.3)

    cli("animate", tmp_path / "away.json", "--view", "boundary", "-o", tmp_path / "away.gif")
    on_page = Image.open(io.BytesIO(page.locator("#stage").screenshot()))
    for picture in on_page, decoded(tmp_path / "away.gif")[0][-1]:
        # As ever, y = +1 is orange and tinted, on the right. Only the normals have turned.
        assert middle_of(picture, "class0")[0] < 0.5 < middle_of(picture, "class1")[0]
        assert middle_of(picture, "learner")[0] < 0.55 < middle_of(picture, "both_tint")[0]

    cli("step", tmp_path / "away.json", "-o", tmp_path / "away.html")
    player = visit((tmp_path / "away.html").as_uri() + "#update=1")
    player.wait_for_selector(".arithmetic p")
    assert re.search(
        r"y = \+1.*− 1·\(2.2, −0.5\).*= \(−2.2, 0.5\)", player.inner_text(".arithmetic"), re.S
    )


def test_the_standard_rule_spelled_otherwise_keeps_the_bound(playground, tmp_path):
    page = playground(link_to([[2, 1]]))
    edit(page, "#mistake", "wc + y*xc")
    page.click("#send")
    log = exported(page, "#export-log", tmp_path / "run.json")
    assert (
        at_rest(page).inner_text("#bound").endswith(f"= {theory.online_bound(log).bound[-1]:.1f}")
    )
    assert page.input_value("#example") == "standard" and page.is_hidden("#replay")


def test_every_printed_sum_gives_its_printed_result(playground):
    page = playground(link_to([{"u": [37.3, -81.9]}, [0.0004, 0.00003]], noise="0.3"))
    assert shown_w(at_rest(page).inner_text("#arithmetic")) == [0.0004, 0.00003]
    texts = page.evaluate("""() => Array.from({ length: 120 }, (_, n) => {
      if (n === 60) document.getElementById("adversary").click();
      const now = performance.now() + 2000; // a reader's pace, without the wait
      performance.now = () => now;
      document.getElementById("one").click();
      return ["arithmetic", "bound"].map((id) => document.getElementById(id).innerText);
    })""")

    def rounds_to(value, printed):
        digits, _, power = printed.replace("−", "-").partition("e")
        unit = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
        return abs(value - numbers(printed)[0]) <= 0.5001 * unit

    for passage, theorem in texts:
        lines = re.split("\n+", passage)
        w1, x1, w2, x2, _ = numbers(lines[2])
        assert rounds_to(w1 * x1 + w2 * x2, lines[2].split()[-1]), passage
        if "←" in passage:
            old, x = np.array(numbers(lines[4]))[[[0, 1], [3, 4]]]
            new = old - x if ") − 1·" in lines[4] else old + x
            assert all(map(rounds_to, new, lines[5].strip(" =()").split(", "))), passage
        loss, radius, norm, *_ = numbers(theorem)
        total = loss + radius * norm * loss**0.5 + (radius * norm) ** 2
        assert rounds_to(total, theorem.split()[-1]), theorem


def test_a_bad_rule_shows_its_cause_for_as_long_as_it_lasts(playground):
    page = playground(link_to([[1, -1]]))
    edit(page, "#mistake", "wc + 2xc")
    assert "* is missing between 2 and xc" in page.inner_text("#mistake-error")
    assert page.input_value("#mistake") == "wc + 2xc" and "M ≤" in at_rest(page).inner_text(
        "#bound"
    )
    page.fill("#mistake", "wc + (2*xc")
    assert page.inner_text("#mistake-error") == "A ( is never closed."
    page.fill("#mistake", "wc + (2*xc)")
    assert page.inner_text("#mistake-error") == ""
    edit(page, "#correct", "wc/0")
    page.click("#send")
    assert "correct guess fails in round 2" in page.inner_text("#notice")
    assert at_rest(page).inner_text("#points") == "1"
    page.fill("#correct", "wc")
    assert page.inner_text("#notice") == ""


def test_a_bad_u_is_kept_with_its_cause(playground):
    page = playground()
    page.fill("#u1", "one")
    page.click("#one")
    assert page.input_value("#u1") == "one" and "two numbers" in page.inner_text("#u-error")
    assert "the earlier u is still in use" in page.inner_text("#notice")
    edit(page, "#u1", "−1,5")
    assert page.inner_text("#u-error") == page.inner_text("#notice") == ""
    assert at_rest(page).inner_text("#norm") == "1.58"


def test_letters_choose_in_the_rule_list(playground):
    page = playground()
    page.click("#example")
    page.keyboard.press("Escape")
    page.keyboard.type("de")
    assert "sqrt(t)" in page.input_value("#mistake")
    assert page.get_attribute("html", "data-theme") is None


def test_help_explains_every_name_in_a_rule(playground):
    page = playground()
    page.keyboard.press("?")
    explained = re.findall(r"\w+", " ".join(page.locator("#language dt").all_inner_texts()))
    assert set(explained) >= {*SCALARS, *FUNCTIONS}
    assert "The number of the round" in page.inner_text("#language")


def test_every_word_comes_from_the_catalogue(visit, tmp_path, monkeypatch):
    def greek(message):
        if isinstance(message, dict):
            return {form: greek(text) for form, text in message.items()}
        return re.sub(
            r"\{.*?\}|[A-Za-z]", lambda part: part[0] if part[0][0] == "{" else "ω", message
        )

    for key, message in catalogue.messages().items():
        monkeypatch.setitem(catalogue.messages(), key, greek(message))
    (tmp_path / "greek.html").write_text(playground_page(), encoding="utf-8")
    page = visit((tmp_path / "greek.html").as_uri() + link_to([[1, 2], {"u": [1, 1]}]))
    page.wait_for_selector("#arithmetic p")
    for field, text in ("#u1", "?"), ("#mistake", "(1"), ("#x1", ""):
        edit(page, field, text)
    page.evaluate("document.querySelectorAll('script, code, kbd').forEach((part) => part.remove())")
    labels = page.evaluate("[...document.querySelectorAll('[aria-label]')].map((e) => e.ariaLabel)")
    assert page.inner_text("#notice")
    assert not re.findall("[A-Za-z]+", " ".join([page.text_content("body"), *labels]))


def test_what_is_typed_applies_before_the_next_click(playground):
    page = playground()
    page.fill("#u1", "-1")
    page.click("#stage", position={"x": 150, "y": 250})
    assert "y = +1" in at_rest(page).inner_text("#arithmetic") and "M ≤" in at_rest(
        page
    ).inner_text("#bound")


def test_the_main_path_in_firefox(firefox, playground_address):
    def part(selector):
        return firefox.find_element("css selector", selector)

    def until_points(text):
        Wait(firefox, 30).until(lambda _: part("#points").text == text)

    firefox.navigate(playground_address)
    until_points("0")
    part("#send").click()
    assert shown_w(part("#arithmetic").text) == [1, -1]
    part("#stage").click()
    part("#adversary").click()
    part("#one").click()
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=part("#handle")).pointer_down()
    mouse.pointer_move(-200, 0, origin="pointer").pointer_up().perform()
    until_points("3")
    Wait(firefox, 30).until(lambda _: "u has moved" in part("#bound").text)
    part("#replay").click()
    firefox.refresh()
    until_points("3")
    assert "M ≤" in part("#bound").text and part("#u1").get_property("value").startswith("-")

    # The stream takes this lesson past the longest address that Firefox accepts.
    firefox.navigate("about:blank")
    firefox.navigate(playground_address + link_to([[-1 / 3, 2 / 3]] * 19_000))
    until_points("19,000")
    part("#speed option[value='1000']").click()
    part("#stream").click()
    until_points("20,000")
    part("#link").click()
    assert "too long for a link" in part("#notice").text
    firefox.refresh()
    until_points("20,000")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible(playground, serious_findings, scheme):
    page = playground(link_to([[1, 2], [2, -3]]), color_scheme=scheme)
    edit(page, "#u1", "")
    page.click("#one")
    assert serious_findings(page) == []
