"""`--help`: the options under their topics, and then examples."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

TOPICS = ["Options"]  # in the order in which they are shown
EXAMPLES = {
    "train": ["train xor --init zero --eta 1", "train iris --holdout 0.3 --json"],
    "animate": [
        "animate tiny --pace sample -o tiny.gif",
        "animate moons --vs learner=logistic -o both.gif",
        'animate xor --lift "x1*x2" -o xor.gif',
    ],
    "figure": [
        "figure tiny --step 3 --before -o question.png",
        "figure tiny --steps 1:4 --size 6.5inx2.3in -o updates.pdf",
        "figure moons --hidden 4 --holdout 0.3 -o moons.svg",
    ],
    "step": ["step tiny", "step and --learner adaline -o lecture.html"],
    "check": ["check points.csv --weights history.csv"],
    "worksheet": ["worksheet --students class.csv --seed 7031 -o week3"],
    "playground": ["playground"],
    "translate": ["translate es -o spanish.po"],
    "build": ["build --order shuffle -o shuffled"],
    "site": ["site", "site --format mkdocs"],
}


class Option(click.Option):
    def __init__(self, *names: Any, topic: str, **details: Any) -> None:
        super().__init__(*names, **details)
        self.topic = topic


def topic(title: str) -> Callable[..., Callable[[F], F]]:
    """Use the result as `click.option`, for an option that belongs under this title."""
    TOPICS.append(title)
    return partial(click.option, cls=Option, topic=title)


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {title: [] for title in TOPICS}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[getattr(parameter, "topic", TOPICS[0])].append(row)
        for title in filter(rows.get, TOPICS):
            with formatter.section(title):
                formatter.write_dl(rows[title], col_max=22)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        write_examples(EXAMPLES.get(self.name or "", []), formatter)


def write_examples(examples: list[str], formatter: click.HelpFormatter) -> None:
    """Each stays on one line, so that it can be copied."""
    if examples:
        with formatter.section("Examples"):
            for example in examples:
                formatter.write(f"  perceptron-viz {example}\n")
