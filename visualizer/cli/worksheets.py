"""The command `worksheet`."""

from typing import Any

import click
from click import option

from ..text import abridged
from ..vocabulary import PAPERS, TIES
from . import languages, options
from .commands import main
from .help import topic
from .opening import say
from .options import Parsed, given

rule = topic("The rule")


def count_or_range(text: str) -> tuple[int, int]:
    fewest, most = map(int, text.split(":") if ":" in text else (text, text))
    return fewest, most


@main.command()
@options.output("The folder for questions.pdf, keys.pdf and runs/.", required=True)
@option("--copies", type=int, metavar="N", help="So many numbered copies.  [1]")
@option("--students", metavar="FILE", help="A copy for each name, from a list with one a row.")
@option("--points", type=int, help="The points in all, from 4 to 12.  [6]")
@option("--updates", type=Parsed("A:B", count_or_range), help="Until convergence.  [4:7]")
@option("--seed", type=int, help="With each name, it fixes the sheet. Keep it secret.  [42]")
@rule("--eta", type=float, help="The learning rate η.  [1]")
@rule(
    "--init",
    type=Parsed("random|zero|W1,W2[,B]", options.start),
    help="The start. random: small multiples of η.  [random]",
)
@rule("--tie", type=click.Choice(TIES), help="Allow z = 0, and count it as this.")
@rule("--bias/--no-bias", default=None, help="Without one, the line goes through the origin.")
@option("--paper", type=click.Choice(PAPERS, case_sensitive=False), help="[a4]")
@option("--force", is_flag=True, help="Overwrite files that you wrote or edited.")
@languages.lang
@languages.font
def worksheet(output: str, **chosen: Any) -> None:
    """Set a different exercise for each student, with keys."""
    from ..course.worksheets.folder import worksheet
    from ..story.numbers import counted

    names = list(worksheet(output, **given(chosen)))
    say(f"wrote {counted(len(names), 'sheet')} to {output}: {abridged(names, 3)}", err=True)
