import json
import random

import pytest

import visualizer
from helpers import VECTORS, cli, decoded, generated_expression
from visualizer.analysis import theory
from visualizer.learners.expressions import Expression
from visualizer.story.numbers import vector
from visualizer.web.pages import SHARED, script
from visualizer.web.playground import EXAMPLES, playground_data


@pytest.fixture
def playground(visit, tmp_path):
    cli("playground", "-o", tmp_path / "playground.html")
    return lambda fragment="", **options: visit(
        (tmp_path / "playground.html").as_uri() + fragment, **options
    )


@pytest.fixture
def module(visit, tmp_path):
    """A page in which one of our scripts, and all that it imports, can be called."""

    def open_module(name):
        data = json.dumps(SHARED | playground_data())
        page = f"""<meta charset=utf-8><script id=data type=application/json>{data}</script>
            <script>{script(name)}</script>"""
        (tmp_path / "module.html").write_text(page, encoding="utf-8")
        return visit((tmp_path / "module.html").as_uri())

    return open_module


def in_browser(page, texts):
    return page.evaluate(
        """([texts, names]) => texts.map((text) => {
          try { return evaluate(parse(text), names); } catch (error) { return error.message; }
        })""",
        [texts, VECTORS["names"]],
    )


def in_python(text):
    try:
        return Expression(text, 2)(VECTORS["names"])
    except visualizer.InputError as error:
        return str(error)


def test_the_vectors_pass_in_the_browser(module):
    page = module("lesson.js")
    texts, values = zip(*VECTORS["values"], strict=True)
    assert in_browser(page, texts) == list(values)
    texts, causes = zip(*VECTORS["errors"], strict=True)
    assert [
        c for c, got in zip(causes, in_browser(page, texts), strict=True) if c not in str(got)
    ] == []
    for case in VECTORS["sequences"]:
        weights, mistakes, bounds = page.evaluate(
            """(c) => {
              const lesson = c.points.reduce((l, x) => withPoint(l, x), newLesson(c.u, rulesOf(c)));
              const { rounds } = lesson;
              const bounds = objection(lesson) ? null : rounds.map(boundAfter);
              return [rounds.map((r) => r.w), rounds.map((r) => r.mistakes), bounds];
            }""",
            case,
        )
        assert (
            weights == [pytest.approx(w) for w in case["weights"]] and mistakes == case["mistakes"]
        )
        assert (bounds and pytest.approx(bounds)) == case["bounds"]


def test_both_evaluators_agree_on_generated_and_mangled_expressions(module):
    rng = random.Random(5)
    texts = [generated_expression(rng) for _ in range(1500)]
    mangled = [t[:at] + t[at + 1 :] for t in texts for at in [rng.randrange(len(t))]]
    page = module("expressions.js")
    for text, got in zip(texts + mangled, in_browser(page, texts + mangled), strict=True):
        expected = in_python(text)
        if isinstance(expected, str):
            assert isinstance(got, str), text
        else:
            assert got == pytest.approx(expected), text


def test_a_mirrored_rule_is_the_same_rule_for_minus_w(module):
    rng, page = random.Random(6), module("mirror.js")
    assert page.evaluate("mirror('wc + eta*y*xc')") == "wc - eta*y*xc"
    texts = [
        t
        for t in (generated_expression(rng, 3) for _ in range(600))
        if isinstance(in_python(t), float)
    ]
    away = VECTORS["names"] | {"w": [-3, 4], "wc": -3}
    for text, mirrored in zip(
        texts, page.evaluate("(texts) => texts.map(mirror)", texts), strict=True
    ):
        assert -Expression(mirrored, 2)(away) == pytest.approx(in_python(text)), text


@pytest.mark.parametrize("seed", range(1, 6))
def test_mistakes_stay_under_the_bound_and_the_adversary_forces_every_one(module, seed):
    randoms, forced = module("senders.js").evaluate(
        """(seed) => {
          const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
          const u = [seed - 3.5, 1], noise = seed % 2 ? 0.1 : 0;
          const run = (next) => Array.from({ length: 2000 }).reduce(next, newLesson(u)).rounds
            .map((r) => [r.mistakes, boundAfter(r), r.margin]);
          return [run((l) => withRandomPoint(l, 0.3, noise, random)), run(withAdversary)];
        }""",
        seed,
    )
    assert all(mistakes <= bound for mistakes, bound, _ in randoms + forced)
    margins = [margin for *_, margin in forced]
    assert (
        forced[-1][0] == 2000 and margins == sorted(set(margins), reverse=True) and margins[-1] > 0
    )


def exported(page, button, path):
    with page.expect_download() as saving:
        page.click(button)
    saving.value.save_as(path)
    return visualizer.load(path)


def edit(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")


def test_clicks_drags_and_edits_become_a_gif_with_the_same_w(playground, tmp_path):
    page = playground()
    box = page.locator("#stage").bounding_box()

    def click(across, down):
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    for spot in (0.7, 0.2), (0.3, 0.2), (0.6, 0.8):
        click(*spot)
    log = exported(page, "#export-log", tmp_path / "first.json")
    assert page.inner_text("#bound").endswith(f"= {theory.online_bound(log).bound[-1]:.2f}")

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
    assert "u has moved" in page.inner_text("#bound") and page.inner_text("#points") == "3"

    edit(page, "#mistake", "wc + 2*y*xc/t")
    for spot in (0.8, 0.6), (0.2, 0.7), (0.9, 0.3):
        click(*spot)
    log = exported(page, "#export-log", tmp_path / "class.json")
    assert vector(log.w, 2) in page.inner_text("#arithmetic") and log.data.truth is None
    assert [rules.since for rules in log.settings.rules] == [1, 4]
    assert (
        cli(
            "animate", tmp_path / "class.json", "-o", tmp_path / "class.gif", "--fps", "5"
        ).exit_code
        == 0
    )
    assert len(decoded(tmp_path / "class.gif")[0]) == 6
    assert cli("step", tmp_path / "class.json", "-o", tmp_path / "class.html").exit_code == 0
    assert (
        exported(page, "#export-csv", tmp_path / "class.csv").data.X.tolist() == log.data.X.tolist()
    )

    page.select_option("#example", "standard")
    page.click("#replay")
    assert "M ≤" in page.inner_text("#bound") and page.inner_text("#points") == "6"


@pytest.mark.parametrize("name", EXAMPLES)
def test_python_retrains_each_example_to_the_browsers_weights(playground, name, tmp_path):
    from visualizer.learners.training import rerun

    page = playground()
    page.select_option("#example", name)
    page.click("#adversary")
    for _ in range(8):
        page.click("#one")
    log = exported(page, "#export-log", tmp_path / "run.json")
    assert rerun(log).w == pytest.approx(log.w) and len(log.data) == 8


def test_a_bad_rule_shows_its_cause_and_loses_nothing(playground):
    page = playground()
    page.click("#send")
    edit(page, "#mistake", "wc + alert(1)")
    assert page.inner_text("#mistake-error") == "unknown name alert"
    assert page.input_value("#mistake") == "wc + alert(1)" and "M ≤" in page.inner_text("#bound")
    edit(page, "#correct", "wc/0")
    page.click("#send")
    assert (
        "not a finite number" in page.inner_text("#correct-error")
        and page.inner_text("#points") == "1"
    )


def test_a_finger_that_slips_sends_a_point_and_leaves_the_truth(playground):
    page = playground(size=(390, 844), has_touch=True)
    touch = page.context.new_cdp_session(page)
    for kind, ys in ("touchStart", [380]), ("touchMove", [360]), ("touchEnd", []):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": 100, "y": y} for y in ys]},
        )
    assert (page.inner_text("#points"), page.input_value("#u1")) == ("1", "1")


def test_what_is_typed_applies_before_the_next_click(playground):
    page = playground()
    page.fill("#u1", "-1")
    page.click("#stage", position={"x": 150, "y": 250})
    assert "y = +1" in page.inner_text("#arithmetic") and "M ≤" in page.inner_text("#bound")
    edit(page, "#u1", "none")
    page.click("#one")
    assert page.input_value("#u1") == "-1"


def test_the_address_keeps_up_with_a_stream(playground):
    page = playground()
    page.select_option("#speed", "60")
    page.click("#stream")
    page.wait_for_url(lambda url: len(url) > 600)
    page.reload()
    assert int(page.inner_text("#points")) > 10


def test_undo_redo_reset_and_a_link_restore_everything(playground):
    page = playground()

    def state(page):
        fields = [page.input_value(f"#{name}") for name in ("u1", "mistake", "margin", "noise")]
        return page.inner_text(".side"), fields, page.get_attribute("#away", "aria-pressed")

    page.fill("#noise", "0.3")
    page.click("#away")
    assert (page.input_value("#u1"), page.input_value("#mistake")) == ("-1", "wc - eta*y*xc")
    edit(page, "#u1", "2")
    for _ in range(9):
        page.click("#one")
    before = state(page)
    assert state(playground("#" + page.url.split("#")[1])) == before
    page.click("#reset")
    assert page.inner_text("#points") == "0"
    for button in "#undo", "#undo", "#redo":
        page.click(button)
    assert state(page) == before
    assert "cannot be opened" in playground("#" + page.url.split("#")[1][:-9]).inner_text("#notice")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (375, 700)])
def test_it_fits_and_is_accessible(playground, serious_findings, size, scheme):
    page = playground(size=size, color_scheme=scheme, has_touch=size[0] < 500)
    page.tap("#stage") if size[0] < 500 else page.keyboard.press("PageDown")
    assert page.inner_text("#points") == "1"
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert width == size[0] and (height == size[1] or width < 500)
    assert serious_findings(page) == []
