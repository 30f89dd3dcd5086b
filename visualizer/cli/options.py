"""Options, each defined once. One that is not given stays None, so a preset can fill it in."""

import csv
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..views import VIEWS
from ..views.overlays import OVERLAYS
from ..vocabulary import HIDEABLE, LEARNERS, ORDERS, PACES, THEMES, TIES
from .help import topic

Command = TypeVar("Command", bound=Callable[..., Any])


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """Text that a function turns into a value, or refuses with ValueError."""

    def __init__(self, form: str, parse: Callable[[str], Any]) -> None:
        self.name, self.parse = form, parse

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value)
        except ValueError:
            self.fail(f"expected {self.name}, got {value!r}", param, ctx)


def names(text: str) -> list[str]:
    """Split at commas; a name that holds one goes in double quotes."""
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), [])]


def numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, text.replace("−", "-").split(",")))


def size(text: str) -> tuple[int, int]:
    width, height = map(int, re.split("[xX×]", text))
    return width, height


def span(text: str) -> tuple[float, float]:
    low, high = numbers(text.replace(":", ","))
    return low, high


def steps(text: str) -> tuple[int | None, int | None]:
    first, last = (int(part) if part else None for part in text.split(":"))
    return first, last


def start(text: str) -> str | tuple[float, ...]:
    return text if text in ("random", "zero") else numbers(text)


def comparison(text: str) -> tuple[str, Any]:
    key, value = text.split("=", 1)
    key = key.strip().replace("-", "_")
    parsers: dict[str, Callable[[str], Any]] = {
        "eta": float,
        "epochs": int,
        "hidden": int,
        "init": start,
        "bias": click.BOOL,
        "standardize": click.BOOL,
    }
    return key, parsers.get(key, str)(value.strip())


def runs(ctx: click.Context, param: click.Parameter, pairs: Any) -> list[dict[str, Any]]:
    """Different keys change one run; a key that the run already has begins the next."""
    changes: list[dict[str, Any]] = []
    for key, value in pairs:
        if not changes or key in changes[-1]:
            changes.append({})
        changes[-1][key] = value
    return changes


def one_file(ctx: click.Context, param: click.Parameter, files: Any) -> Any:
    if len(files) > 1:
        raise click.BadParameter("only check takes several files")
    return files[0] if files else None


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


for_pictures = topic("Picture")
for_motion = topic("Motion")
for_training = topic("Training")
for_learner = topic("Other learners")
for_testing = topic("Test data")
for_presets = topic("Presets")
for_tables = topic("Tables")

seed = for_training("--seed", type=int, help="Seed for the points, the order and the start.  [42]")
order = for_training(
    "--order", type=click.Choice(ORDERS), help="reshuffle: anew in every epoch.  [given]"
)
points = for_presets("--points", type=int, help="Points per class in a preset (halfplane: in all).")
standardize = for_training(
    "--standardize", is_flag=True, default=None, help="Train on mean 0, spread 1."
)
training = group(
    seed,
    for_training("--eta", type=float, help="The learning rate η.  [0.01]"),
    for_training("--epochs", type=int, help="The most epochs to run.  [100]"),
    order,
    for_training(
        "--init", type=Parsed("random|zero|W1,W2[,B]", start), help="The start.  [random]"
    ),
    points,
)
about_the_data = group(
    for_presets(
        "--margin", type=float, help="margin, halfplane: the gap on each side of the line."
    ),
    for_presets(
        "--truth", type=Parsed("U1,U2", numbers), help="halfplane: the true normal.  [1,0.5]"
    ),
    for_presets("--noise", type=float, help="halfplane: the chance that a label is flipped."),
    for_tables(
        "--features", type=Parsed("A,B", names), help="Table columns, by name or number from 1."
    ),
    for_tables("--label", metavar="C", help="The table's label column."),
    for_tables("--classes", type=Parsed("A,B", names), help="The labels to keep; of two, NEG,POS."),
    for_tables(
        "--shape", type=Parsed("ROWSxCOLUMNS", size), help="The features are pixels, as in 8x8."
    ),
    for_tables("--delimiter", metavar="CHAR", help="Between columns: a character, tab or space."),
    for_tables("--decimal", type=click.Choice([".", ","]), help="The table's decimal mark."),
    for_tables(
        "--header/--no-header", default=None, help="Whether the table's first row is names."
    ),
    for_tables("--sheet", metavar="NAME", help="A workbook's sheet.  [the first with data]"),
)
data = group(click.argument("source"), seed, points, standardize, about_the_data)
source = group(
    click.argument("source"),
    training,
    for_learner(
        "--learner", type=click.Choice(LEARNERS), help="The rule that learns.  [perceptron]"
    ),
    for_training("--tie", type=click.Choice(TIES), help="What z = 0 counts as.  [positive]"),
    for_training(
        "--bias/--no-bias", default=None, help="Without one, the line goes through the origin."
    ),
    standardize,
    for_learner(
        "--on-mistake", metavar="EXPR", help="Each new weight when wrong.  [wc + eta*y*xc]"
    ),
    for_learner("--on-correct", metavar="EXPR", help="Each new weight when right.  [wc]"),
    for_learner(
        "--lift",
        metavar="poly2|poly3|EXPR",
        multiple=True,
        callback=lambda ctx, param, entries: entries or None,
        help='Add inputs made from the others, such as "x1*x2".',
    ),
    for_learner(
        "--hidden", type=int, metavar="N", help="Train a network with up to 16 hidden units."
    ),
    for_testing("--test", metavar="FILE", help="A table of test points, with the same columns."),
    for_testing(
        "--holdout", type=float, metavar="SHARE", help="Keep this share aside for testing."
    ),
    about_the_data,
    for_learner(
        "--weights",
        metavar="FILE",
        multiple=True,
        callback=one_file,
        help="Show your own run: a row of weights for each step.",
    ),
)
title = for_pictures("--title", help="The picture's title.")
content = group(
    for_pictures("--view", type=Parsed("A,B", names), help=f"Any of {', '.join(VIEWS)}."),
    for_pictures(
        "--show", type=Parsed("A,B", names), help=f"On the boundary: {', '.join(OVERLAYS)}."
    ),
    for_pictures(
        "--vs",
        type=Parsed("KEY=VALUE", comparison),
        multiple=True,
        callback=runs,
        help="Compare with another run. Repeat a key to add a run, up to four in all.",
    ),
)
limits = group(
    for_pictures("--xlim", type=Parsed("LOW,HIGH", span), help="The plane, from left to right."),
    for_pictures("--ylim", type=Parsed("LOW,HIGH", span), help="The plane, from bottom to top."),
)
picture = group(
    content,
    for_pictures("--pace", type=click.Choice(PACES), help="What one step is."),
    for_pictures(
        "--size",
        metavar="WxH",
        help="In pixels, or as in 3.3inx2.5in (cm, mm).  [animate 960x540, figure 1920x1080]",
    ),
    limits,
    for_pictures(
        "--hide", type=Parsed("A,B", names), help=f"Leave out any of {', '.join(HIDEABLE)}."
    ),
    for_pictures("--theme", type=click.Choice(THEMES), help="[light]"),
    title,
)
grid = click.option(
    "--steps", type=Parsed("A:B", steps), help="A grid of these steps; 0 is the start."
)
motion = group(
    for_motion("--steps", type=Parsed("A:B", steps), help="The steps to show, from 1, inclusive."),
    for_motion(
        "--fps", type=float, help="Equal frames at this rate, in place of automatic pacing."
    ),
    for_motion("--tween", type=int, metavar="N", help="In-between frames in each step."),
    for_motion(
        "--duration", type=float, metavar="SECONDS", help="Fit the story to exactly this long."
    ),
    for_motion("--once", is_flag=True, default=None, help="Play once, without looping."),
)


def output(text: str, **more: Any) -> Callable[[Command], Command]:
    return click.option("-o", "--output", metavar="PATH", help=text, show_default=True, **more)
