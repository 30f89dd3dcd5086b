"""A reader with a calculator gets every number that a relative's arithmetic prints."""

import math
import re

import numpy as np
import pytest

from helpers import cli, load
from visualizer.story.moments import end_of, moment_at
from visualizer.story.telling import Story
from visualizer.story.values import flat, resolve
from visualizer.story.wording import unmarked
from visualizer.views import describe, fitting_views

NUMBER = r"−?\d+(?:\.\d+)?(?:e−?\d+)?"
RUNS = [
    ("overlapping", {"order": "shuffle", "epochs": 2}),
    ("separable", {"order": "shuffle", "epochs": 2, "eta": 0.3, "standardize": True}),
    ("tiny", {"eta": 0.1, "epochs": 9}),
    ("xor", {"eta": 0.1, "init": "zero", "lift": "x1*x2"}),
    ("moons", {"eta": 5, "bias": False, "epochs": 2}),
]


def captions(story, view, moment):
    now = story.now(moment)
    return flat(resolve([view.heading, view.notes], now))


def calculated(text, **names):
    python = text.replace("−", "-").replace("·", "*")
    python = re.sub(r"\(([^()]*,[^()]*)\)", r"array([\1])", python)
    return eval(python, {"array": np.array, "σ": lambda z: (1 + math.tanh(z / 2)) / 2, **names})


def assert_prints(result, values):
    """The values round to the printed ones. A half may go either way."""
    for numeral, value in zip(re.findall(NUMBER, result), np.ravel(values), strict=True):
        digits, _, power = numeral.replace("−", "-").partition("e")
        last = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
        assert abs(calculated(numeral) - value) <= 0.501 * last, f"{result} is not {values}"


def check_visit(text, learner, step, eta):
    def found(pattern):
        return re.search(pattern, text, re.MULTILINE).groups()

    formula, z = found(r"^z = (.*) = (.*)$")
    assert_prints(z, calculated(formula))
    assert_prints(z, step.z)
    names = {}
    if learner == "averaged":
        factors = np.reshape([calculated(n) for n in re.findall(NUMBER, formula)] + [1] * 9, -1)
        v, c = found(r"^v .*(\(.*\))(?:, c = (.*))?$")
        size = len(step.x)
        assert_prints(v, factors[: 2 * size : 2] + eta * step.error * factors[1 : 2 * size : 2])
        if c:
            assert_prints(c, factors[2 * size] + eta * step.error)
        names = {"v": calculated(v), "c": c and calculated(c)}
    elif learner == "margin":
        tz, relation = found(r"^tz = (\S+) (.)")
        assert calculated(tz) == (2 * step.y - 1) * calculated(z)
        assert (calculated(tz) <= 1) == (relation == "≤") == step.updated
    elif step.updated:
        formula, result = found(r"^η\(.*?\) = (.*) = (.*)$")
        assert z in formula and f" {result.lstrip('−')}·" in text
        assert_prints(result, calculated(formula))
    sums = re.findall(r"^([wb]) ← (.*) = (.*)$", text, re.MULTILINE)
    assert bool(sums) == step.updated
    for name, formula, result in sums:
        assert_prints(result, calculated(formula, **names))
        assert_prints(result, getattr(step, name))


@pytest.mark.parametrize("learner", ["averaged", "margin", "adaline", "logistic"])
@pytest.mark.parametrize(("source", "options"), RUNS, ids=[run[0] for run in RUNS])
def test_the_printed_sums_work_out(learner, source, options):
    log = load(source, learner=learner, **options)
    story = Story(log)
    view = describe("arithmetic", story)
    for visit in np.unique(np.geomspace(1, log.total_visits, 80).astype(int)).tolist():
        lines = captions(story, view, moment_at(log, "sample", visit))
        text = unmarked("\n".join(line.text for line in lines)).replace("\n  =", " =")
        check_visit(text, learner, log.visit(visit), log.settings.eta)


@pytest.mark.parametrize(
    ("source", "options", "headline", "alarming"),
    [
        ("and", {"learner": "adaline", "eta": 0.1}, "The loss fell over 100 epochs", False),
        ("and", {"learner": "adaline", "eta": 2}, "Diverged", True),
        ("and", {"learner": "margin", "eta": 1}, "Converged: every tz > 1", False),
        ("xor", {"learner": "averaged"}, "The mean over 100 epochs", False),
        ("overlapping", {"learner": "logistic", "epochs": 2}, "The loss did not fall", True),
    ],
)
def test_each_learner_has_its_own_ending(source, options, headline, alarming):
    story = Story(load(source, **options))
    first, *_ = captions(story, describe("arithmetic", story), end_of(story.log))
    assert first.text.startswith(headline) and (first.ink == "alert") == alarming


@pytest.mark.parametrize(
    "arguments",
    [
        "separable --learner adaline --eta 1 --order shuffle",
        "overlapping --learner logistic",
        "moons --learner adaline --eta 0.9",
    ],
)
def test_the_advice_that_train_gives_works(arguments):
    arguments = ["train", *arguments.split(), "--epochs", "3"]
    advice = re.search(r"With (--\S+ \S+) ", cli(*arguments).stdout)[1]
    assert "lowered its loss" in cli(*arguments, *advice.split()).stdout


@pytest.mark.parametrize("learner", ["averaged", "margin", "adaline", "logistic"])
def test_no_theorem_of_the_perceptron_is_claimed(learner):
    for source in "and", "xor", "halfplane":
        said = cli("train", source, "--learner", learner, "--eta", 0.1, "--init", "zero", "--json")
        assert '"mistake_bound": null' in said.stdout and '"cycle": null' in said.stdout
        assert '"online"' not in said.stdout
        assert not {"proof", "bound"} & set(fitting_views([Story(load(source, learner=learner))]))
