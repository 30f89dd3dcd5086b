"""The page says what Python says, and has no words of its own."""

import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

import visualizer
from helpers import FIXTURES, ROOT, load
from lectures import press
from visualizer.api.logs import runs
from visualizer.log import expressions
from visualizer.story.catalogue import messages
from visualizer.story.moments import Phase, moment_at, step_count
from visualizer.story.telling import stories
from visualizer.story.values import resolve
from visualizer.views.header import together
from visualizer.web.player import player_content
from visualizer.web.playground import playground_page

PARTS = ["counter", "passage", "scores", "tooltip"]
IN_THE_PAGE = """([cases, parts]) => {
  const { CONTENT, RUNS, resolve } = probe;
  const texts = (thing) =>
    typeof thing === "string" ? [thing]
    : Array.isArray(thing) ? thing.flatMap(texts)
    : thing?.is ? Object.values(thing).slice(1).flatMap(texts) : [];
  return JSON.stringify(cases.map(([pace, step, phase, share, fast, secret]) => {
    const nows = RUNS.map((run) =>
      run.cursors(run.momentAt(pace, step), { phase, share, fast, secret }));
    const things = RUNS.map(({ told }) =>
      [parts.map((part) => told[part]), Object.values(told.table), Object.values(told.views)]);
    const status = resolve(CONTENT.status, { ...nows[0], other: nows.at(-1).shown });
    return [nows, nows.map((now, n) => texts(resolve(things[n], now))), status];
  }));
}"""


def texts(thing):
    if isinstance(thing, list | tuple):
        return [text for part in thing for text in texts(part)]
    return [thing] if isinstance(thing, str) else []


def in_python(told, content, pace, step, phase, share, fast, secret):
    nows, words = [], []
    for story, run in zip(told, content["runs"], strict=True):
        moment = moment_at(story.log, pace, step)
        moment = moment._replace(phase=Phase(phase), glide=share, fast=fast, secret=secret)
        nows.append(story.now(moment))
        things = [[run[part] for part in PARTS], *run["table"].values(), *run["views"].values()]
        words.append(texts(resolve(things, dict(nows[-1]))))
    return [nows, words, resolve(content["status"], together(nows))]


def random_table(scales, **options):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(40, len(scales)))
    y = X.sum(axis=1) + rng.normal(size=40) > 0
    return visualizer.train(X * scales, y, epochs=12, **options)


def from_scikit_learn():
    data, model, history = load("moons").data, SGDClassifier(random_state=0), []
    for _ in range(8):
        model.partial_fit(data.X, data.y, classes=[0, 1])
        history.append([*model.coef_[0], *model.intercept_])
    return visualizer.TrainingLog(data, history)


RUNS = {
    "tiny": lambda: (load("tiny"), None),
    "ties": lambda: (load("xor", init="zero", eta=0.1, tie="mistake"), None),
    "reshuffled": lambda: (load("overlapping", order="reshuffle", epochs=4), None),
    "standardized": lambda: (load("moons", standardize=True, epochs=10), None),
    "own rule": lambda: (load("halfplane", on_correct="0.9*wc"), None),
    "online": lambda: (load("halfplane"), None),
    "1 feature": lambda: (random_table([1], bias=False), None),
    "5 features": lambda: (random_table([1] * 5), None),
    "huge and minute": lambda: (random_table([1e12, 1e-9]), None),
    "minute steps": lambda: (random_table([1e-40, 1e-40], eta=1e-30, init="zero"), None),
    "no updates": lambda: (load("and", init=(1, 1, -1.5)), None),
    "scikit-learn": lambda: (from_scikit_learn(), None),
    "2 runs": lambda: (load("tiny"), {"eta": 0.1}),
    "3 runs": lambda: (load("moons", epochs=3), [{"standardize": True}, from_scikit_learn()]),
    "4 runs": lambda: (load("and"), [{"eta": 1}, {"bias": False}, {"order": "reshuffle"}]),
    **{
        f"version 1, {name}": lambda name=name: (load(FIXTURES / f"version-1/{name}.json"), None)
        for name in ("custom-rule", "online", "reshuffled", "standardized", "ties")
    },
}


@pytest.mark.parametrize("kind", RUNS)
def test_the_pages_cursors_and_words_are_pythons(lecture, kind):
    log, vs = RUNS[kind]()
    logs, names = runs(log, vs, None)
    told, rng, cases = stories(logs), np.random.default_rng(0), []
    for pace in "sample", "update", "epoch":
        last = max(step_count(each, pace) for each in logs)
        steps = sorted({0, 1, last, last + 1, *rng.integers(0, last + 1, 5).tolist()})
        unfolding = [*((int(phase), 0) for phase in Phase), (int(Phase.UPDATE), 0.375)]
        for step, (phase, share) in product(steps, unfolding):
            cases.append([pace, step, phase, share, *(rng.random(2) < 0.3).tolist()])

    page = lecture(log, vs=vs)
    content = player_content(told, None, names)
    shown = json.loads(page.evaluate(IN_THE_PAGE, [cases, PARTS]))
    for case, in_page in zip(cases, shown, strict=True):
        assert in_page == in_python(told, content, *case), case

    # Every view can also be drawn, at the start, at a step and at the end.
    page.evaluate("""() => ["first", "next", "last"].forEach((id) => {
      document.getElementById(id).click();
      for (const tab of document.querySelectorAll(".tabs button")) tab.click();
    })""")


ALL_WORDS = """() => [
  document.title,
  ...[...document.querySelectorAll("body *:not(script)")].flatMap((part) => [
    ...[...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["aria-label", "aria-valuetext", "title", "placeholder", "alt"].map((name) =>
      part.getAttribute(name)),
    ...(part.words ?? []).map(([text]) => text),
  ]),
].join(" ")"""


@pytest.fixture
def cyrillic(monkeypatch):
    """A catalogue without Latin letters, so that any word which bypasses it stands out."""

    def disguised(text):
        return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else "ж", text)

    for key, message in messages().items():
        if isinstance(message, dict):
            monkeypatch.setitem(messages(), key, {n: disguised(t) for n, t in message.items()})
        else:
            monkeypatch.setitem(messages(), key, disguised(message))


@pytest.mark.parametrize(("features", "vs"), [("αβ", None), ("αβγδ", None), ("αβ", {"eta": 1})])
def test_no_word_of_the_player_bypasses_the_catalogue(lecture, cyrillic, features, vs):
    X = np.random.default_rng(0).normal(size=(12, len(features)))
    log = visualizer.train(X, list("λμ") * 6, features=list(features), name="ξ", epochs=3)
    page = lecture(log, vs=vs, script=ROOT / "tests/pictures/record-text.js")
    words = ""
    for key in "Home", "PageDown", "q", "PageDown", "End":
        words += page.evaluate(f"""() => [...document.querySelectorAll(".tabs button")]
          .map((tab) => (tab.click(), ({ALL_WORDS})())).join(" ")""")
        press(page, key)
    assert "жжж" in words and re.findall("[A-Za-z]{2,}", words) == []


def test_no_word_of_the_playground_bypasses_the_catalogue(visit, cyrillic, tmp_path):
    (tmp_path / "a.html").write_text(playground_page("index.html"), encoding="utf-8")
    page = visit((tmp_path / "a.html").as_uri())
    page.add_init_script(path=ROOT / "tests/pictures/record-text.js")
    page.reload()
    words = ""
    for button in "export-log", "one", "one", "hide", "adversary", "one":
        page.click(f"#{button}")
        words += page.evaluate(ALL_WORDS)
    # The names that a rule may use are code, and stay the same in any language.
    language = {*expressions.SCALARS, *expressions.VECTORS, *expressions.FUNCTIONS}
    assert "жжж" in words and set(re.findall("[A-Za-z]{2,}", words)) - language == set()
