"""From a command's options to its run. What cannot work is refused before the training."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from io import UnsupportedOperation
from typing import TYPE_CHECKING, Any, cast

import click

from ..text import printable
from .options import given
from .running import Commands
from .status import status_line

if TYPE_CHECKING:
    from ..log.run import TrainingLog

Changes = Sequence[dict[str, Any]]  # one entry for each run that --vs adds

LOOK = ("size", "theme", "title", "hide", "xlim", "ylim")
PICTURE = ("view", "show", "pace", *LOOK)


def picture_options(chosen: dict[str, Any], *more: str) -> dict[str, Any]:
    """Take them out of `chosen`, and refuse a bad one now, since training can be long."""
    from ..api.choices import chosen_overlays, chosen_views, look_of
    from ..story.pacing import Pacing, check_step

    look = given({name: chosen.pop(name) for name in (*PICTURE, *more)})
    look_of(**{name: look[name] for name in LOOK if name in look})
    if "fps" in more:
        Pacing(*map(look.get, ("pace", "steps", "fps", "tween", "duration")))
    elif "steps" not in look:
        check_step(look.get("step"), look.get("before", False))
    chosen_views(look.get("view"))
    chosen_overlays(look.get("show"))
    return look


def rehearse(look: dict[str, Any], log: "TrainingLog") -> None:
    """Refuse views and overlays that do not suit this kind of run."""
    from ..api.choices import look_of
    from ..export.pictures import described
    from ..story.telling import Story
    from ..views import usual_views

    limits = look_of(xlim=look.get("xlim"), ylim=look.get("ylim")).limits
    story = Story(log, show=look.get("show", ()), limits=limits)
    described(look.get("view") or usual_views(story), [story])


def opened(
    source: str,
    output: str | None,
    chosen: dict[str, Any],
    vs: Changes = (),
    untrained: bool = False,
    **plans: Any,
) -> "TrainingLog":
    import warnings

    from ..export.atomic import check_not_input, file_of, input_of
    from ..learners.comparison import listed_rivals
    from ..learners.plans import Plans
    from ..learners.sources import open_source, open_untrained

    if source == "-":
        check_not_standard_input(output)
    else:
        check_not_input(output, input_of(source))
    for option in "test", "weights":
        check_not_input(output, file_of(chosen.get(option)))
    name, stream = ("standard input", sys.stdin.buffer) if source == "-" else (source, None)
    typing = status_line.cleared() if stream and stream.isatty() else nullcontext()
    with typing, warnings.catch_warnings(record=True) as warned:
        if untrained:
            log, account = open_untrained(name, stream, **given(chosen))
        else:
            planned = Plans(listed_rivals(vs), **plans)
            log, account = open_source(name, stream, planned, **given(chosen))
    commands = cast(Commands, click.get_current_context().find_root().command)
    for note in [*(account.lines() if account else ()), *(str(w.message) for w in warned)]:
        say(commands.with_flags(note), err=True)
    return log


def opened_for(
    look: dict[str, Any], source: str, output: str, chosen: dict[str, Any], vs: Changes, last: int
) -> "TrainingLog":
    """The run for a picture, whose latest step is `last`."""
    pace, rehearsal = look.get("pace"), partial(rehearse, look)
    return opened(source, output, chosen, vs, last_step=last, pace=pace, rehearse=rehearsal)


def check_not_standard_input(output: str | None) -> None:
    from ..export.atomic import check_not_input, check_not_piped_in

    if not sys.stdin.seekable():
        check_not_piped_in(output)
    with suppress(UnsupportedOperation):  # a stand-in, as in a notebook, is no file
        check_not_input(output, sys.stdin.fileno())


def say(text: str, err: bool = False) -> None:
    """Names from a user's file reach the terminal as text, never as control codes."""
    with status_line.cleared():
        click.echo("\n".join(map(printable, text.split("\n"))), err=err)
