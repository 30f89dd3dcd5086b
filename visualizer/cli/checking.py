"""The `check` command: one student's run, or a table of a whole class's."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError, require
from ..text import printable
from . import languages, options
from .commands import SOURCES, main
from .opening import opened, say

if TYPE_CHECKING:
    from ..log.run import TrainingLog


@main.command(epilog=SOURCES)
@options.data
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--weights",
    metavar="FILE...",
    multiple=True,
    help="A row of weights for each step. Several files give a table.",
)
@click.option("--eta", type=float, help="The learning rate that the loop should use.  [inferred]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@options.output("Show the run beside the right one, as an animation, a still or an .html page.")
@languages.lang
@languages.font
def check(
    source: str,
    weights: tuple[str, ...],
    more: tuple[str, ...],
    eta: float | None,
    as_json: bool,
    output: str | None,
    **chosen: Any,
) -> None:
    """Say whether your own loop is a perceptron, and where it goes wrong."""
    from .. import api
    from ..analysis.checking import require_two_classes
    from ..export.atomic import check_not_input, file_of
    from ..learners.sources import with_weights
    from ..log.settings import Settings

    files = [*weights, *more]  # the shell turns --weights *.csv into one option and many names
    require(
        weights or (source.lower().endswith(".json") and not more),
        "give `weights` FILE, with a row of weights for each step",
    )
    require(len(files) < 2 or output is None, "a picture shows one run; give one `weights` file")
    if eta is not None:
        Settings(eta)
    for file in files:
        check_not_input(output, file_of(file))
    data = opened(source, output, chosen, untrained=True)

    require_two_classes(data)
    if len(files) > 1:
        results = [marked(data, file, eta) for file in files]
        say(json.dumps(results) if as_json else table(results))
        raise SystemExit(0 if all(result["ok"] for result in results) else 1)
    verdict = api.check(with_weights(data, files[0]) if files else data, output, eta=eta)
    say(json.dumps(asdict(verdict)) if as_json else verdict.message)
    if output:
        say(f"wrote {output}", err=True)
    raise SystemExit(0 if verdict.ok else 1)


def marked(data: "TrainingLog", file: str, eta: float | None) -> dict[str, Any]:
    """A file that cannot be read is one more result, so that it does not stop the rest."""
    from .. import api
    from ..learners.sources import with_weights

    try:
        return {"file": file, **asdict(api.check(with_weights(data, file), eta=eta))}
    except (InputError, OSError) as error:
        cause = str(getattr(error, "strerror", None) or error).removeprefix(f"{file}: ")
        unread = {"ok": False, "verified": False, "step": None, "cause": None}
        return {"file": file, **unread, "error": " ".join(cause.split())}


def table(results: list[dict[str, Any]]) -> str:
    from ..story import catalogue

    def cells(result: dict[str, Any]) -> list[str]:
        mark = "ok" if result["verified"] else "unverified" if result["ok"] else "wrong"
        word = catalogue.say(f"marking.{'unread' if 'error' in result else mark}")
        finding = result.get("error") or result["summary"]
        return [printable(result["file"]), word, str(result["step"] or ""), finding]

    heading = [catalogue.say(f"marking.{key}") for key in ("file", "result", "step", "finding")]
    rows = [heading, *map(cells, results)]
    file, mark, step = (max(len(row[place]) for row in rows) for place in range(3))
    return "\n".join(f"{a:{file}}  {b:{mark}}  {c:>{step}}  {d}" for a, b, c, d in rows)
