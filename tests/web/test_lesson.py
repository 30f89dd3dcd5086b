"""The playground's arithmetic, called in a browser without its page."""

import json
import random

import pytest

import visualizer
from helpers import VECTORS, generated_expression, link_to
from visualizer.log.expressions import Expression, is_standard
from visualizer.vocabulary import MAX_PLAYGROUND_POINTS
from visualizer.web.pages import SHARED, script, wording
from visualizer.web.playground import playground_data


@pytest.fixture
def module(visit, tmp_path):
    """A page in which one of our scripts, and all that it imports, can be called."""

    def open_module(name):
        data = json.dumps(SHARED | playground_data() | wording())
        page = f"""<meta charset=utf-8><script id=data type=application/json>{data}</script>
            <script type=module>{script(name)}; window.run = (code) => eval(code)</script>"""
        (tmp_path / "module.html").write_text(page, encoding="utf-8")
        page = visit((tmp_path / "module.html").as_uri())
        page.wait_for_function("() => 'run' in window")
        return lambda code, argument: page.evaluate("([c, a]) => run(c)(a)", [code, argument])

    return open_module


def in_browser(call, texts):
    return call(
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
    call = module("lesson.js")
    texts, values = zip(*VECTORS["values"], strict=True)
    assert in_browser(call, texts) == list(values)
    texts, causes = zip(*VECTORS["errors"], strict=True)
    assert [
        c
        for c, got in zip(causes, in_browser(call, texts), strict=True)
        if c not in str(got).lower()
    ] == []
    for case in VECTORS["sequences"]:
        weights, mistakes, bounds = call(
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
    call = module("expressions.js")
    for text, got in zip(texts + mangled, in_browser(call, texts + mangled), strict=True):
        expected = in_python(text)
        if isinstance(expected, str):
            assert got.lower() == f"{expected.lower()}.", text
        else:
            assert got == pytest.approx(expected), text


def test_a_mirrored_rule_is_the_same_rule_for_minus_w(module):
    rng, call = random.Random(6), module("mirror.js")
    assert call("mirror", "wc + eta*y*xc") == "wc - eta*y*xc"
    texts = [
        t
        for t in (generated_expression(rng, 3) for _ in range(600))
        if isinstance(in_python(t), float)
    ]
    away = VECTORS["names"] | {"w": [-3, 4], "wc": -3}
    for text, mirrored in zip(
        texts, call("(texts) => texts.map((t) => mirror(t))", texts), strict=True
    ):
        assert -Expression(mirrored, 2)(away) == pytest.approx(in_python(text)), text


@pytest.mark.parametrize("seed", range(1, 6))
def test_mistakes_stay_under_the_bound_and_the_adversary_forces_every_one(module, seed):
    randoms, forced = module("senders.js")(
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


def test_a_rule_is_standard_by_what_it_does_as_in_python(module):
    rng, call = random.Random(7), module("lesson.js")
    cases = VECTORS["standard"]
    for extra in (generated_expression(rng, 2) for _ in range(300)):
        rule = f"wc + y*xc*({extra})"
        cases = [*cases, (rule, "wc", is_standard(rule, True, 1.0))]
    judged = call(
        "(all) => all.map(([mistake, correct]) => rulesOf({ mistake, correct }).standard)",
        cases,
    )
    assert judged == [standard for *_, standard in cases]


def test_the_adversary_gives_up_only_when_the_lines_agree(module):
    call = module("senders.js")
    after = """([u, points]) => {
      const lesson = points.reduce((l, x) => withPoint(l, x), newLesson(u));
      try { return lastRound(withAdversary(lesson)).mistaken; } catch (e) { return e.message; }
    }"""
    for near_the_line in [0.3, -0.1], [-0.3, 0.1], [3, -1], [3, -1 + 1e-11], [0, 0]:
        assert call(after, [[1, 3], [[2, 1], near_the_line]]) is True
    assert "the two lines agree" in call(after, [[1, 3], [[0.1, 0.3]]])


def test_the_adversarys_fullest_lesson_fits_in_a_link_that_firefox_opens(module):
    points = module("senders.js")(
        "(n) => [...Array(n)].reduce(withAdversary, newLesson()).rounds.map((r) => r.x)",
        MAX_PLAYGROUND_POINTS,
    )
    assert len(link_to(points)) < 900_000
