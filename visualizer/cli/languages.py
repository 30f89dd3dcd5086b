"""--lang and --font, which hold for all that a command does, and the command `translate`."""

from pathlib import Path

import click

from ..errors import require
from ..vocabulary import LANGUAGES
from .flags import as_flags
from .help import Command, topic
from .options import output


def speak(ctx: click.Context, param: click.Parameter, lang: str | None) -> None:
    if lang is not None:
        from ..story.translation import speaking

        ctx.find_root().with_resource(speaking(lang))


def typeset(ctx: click.Context, param: click.Parameter, font: str | None) -> None:
    from ..render.typefaces import typesetting

    def report(fault: str) -> None:
        click.echo(as_flags(fault, ["font"]), err=True)

    ctx.find_root().with_resource(typesetting(font, report))


option = topic("Language")
lang = option(
    "--lang",
    metavar="|".join([*LANGUAGES, "FILE.po"]),
    callback=speak,
    expose_value=False,
    help="The language of the words and numbers.  [en]",
)
font = option(
    "--font",
    metavar="FILE",
    callback=typeset,
    expose_value=False,
    help="A font for letters that ours lacks.  [an installed one]",
)


@click.command(cls=Command)
@click.argument("code")
@output("The .po file to write.  [CODE.po]")
def translate(code: str, output: str | None) -> None:
    """Start a translation into a language, such as es, for --lang FILE.po."""
    from ..export.atomic import write_text
    from ..story.translation import template

    content, path = template(code), Path(output or f"{code}.po")
    require(path.suffix.lower() == ".po", "a translation's name must end in .po")
    require(not path.exists(), f"{path} is already there, and may hold a translation")
    write_text(path, content.decode())
    click.echo(f"wrote {path}", err=True)
