"""What each command does."""

from typing import Any

import click

from .. import __version__
from ..errors import require
from ..vocabulary import PRESETS, TABLE_PACES
from . import languages, options
from .opening import Changes, opened, opened_for, picture_options, say
from .options import given
from .running import Commands

SOURCES = (
    f"SOURCE is a preset ({', '.join(PRESETS)}), a table (CSV, TSV, TXT, XLSX, or - for standard"
    " input) or a saved log."
)
MOTION = ("steps", "fps", "tween", "duration", "once")


@click.group(cls=Commands, epilog=SOURCES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="perceptron-viz")
def main() -> None:
    """Watch a perceptron learn."""


main.add_command(languages.translate)


@main.command(epilog=SOURCES)
@options.output("Save the log (.json) or the table of updates (.csv, .md or .tex).")
@click.option("--pace", type=click.Choice(TABLE_PACES), help="sample: a row for every visit.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@options.source
@languages.lang
def train(source: str, output: str | None, pace: str | None, as_json: bool, **chosen: Any) -> None:
    """Train, and print how it went."""
    import json

    from ..export.records import check_record_path, save_record
    from ..story.account import in_words, summary

    require(output or not pace, "`pace` chooses the rows of a table, so it needs -o")
    saved = output is not None and check_record_path(output, pace).suffix.lower() == ".json"
    log = opened(source, output, chosen, saved=saved)
    found = summary(log)
    found["notes"] = [main.with_flags(note) for note in found["notes"]]
    if output:
        save_record(log, output, pace)
    say(json.dumps(found) if as_json else in_words(log, found))
    if output:
        say(f"wrote {output}", err=True)


@main.command(epilog=SOURCES)
@options.output("A .gif, .mp4, .webp, .apng or .pdf (slides), or a folder for PNGs.", required=True)
@options.picture
@options.motion
@options.source
@languages.lang
@languages.font
def animate(source: str, output: str, vs: Changes, **chosen: Any) -> None:
    """Render the run as an animation."""
    from .. import api
    from ..export.pictures import check_animation_path

    check_animation_path(output, chosen["fps"])
    look = picture_options(chosen, *MOTION)
    last = max(step or 0 for step in look.get("steps", (0,)))
    log = opened_for(look, source, output, chosen, vs, last)
    api.animate(log, output, vs=vs, **look)
    say(f"wrote {output}", err=True)


@main.command(epilog=SOURCES)
@options.output("A .png, .svg or .pdf.", required=True)
@click.option("--step", type=int, metavar="N", help="The step to show; 0 is the start.  [the end]")
@click.option("--before", is_flag=True, default=None, help="That step before its update.")
@options.grid
@options.picture
@options.source
@languages.lang
@languages.font
def figure(source: str, output: str, vs: Changes, **chosen: Any) -> None:
    """Draw one moment of the run, or a grid of them, as a still."""
    from .. import api
    from ..export.pictures import check_grid, check_still_path

    check_still_path(output)
    look = picture_options(chosen, "step", "steps", "before")
    first, last = look.get("steps", (None, None))
    check_grid(1 if first is None else first, last or 0)
    log = opened_for(look, source, output, chosen, vs, look.get("step", 0))
    api.figure(log, output, vs=vs, **look)
    say(f"wrote {output}", err=True)


@main.command()
@options.output("The folder to write to.", default="animations")
@options.training
def build(output: str, points: int | None, **chosen: Any) -> None:
    """Run both exercises; write their GIFs, Figures 1-6 and results."""
    from pathlib import Path

    from ..course.activity import summary_table
    from ..course.gallery import build_gallery
    from ..data.gaussians import POINTS
    from ..log.settings import Settings

    activity = build_gallery(
        Path(output), Settings(**given(chosen)), POINTS if points is None else points
    )
    say(summary_table(activity))
    say(f"wrote {output}", err=True)


@main.command(epilog=SOURCES)
@options.output("Write this .html file, and do not open it.")
@options.content
@options.limits
@options.title
@options.source
@languages.lang
def step(
    source: str,
    output: str | None,
    view: list[str] | None,
    show: list[str] | None,
    vs: Changes,
    title: str | None,
    **chosen: Any,
) -> None:
    """Step through the run in a browser, offline."""
    from ..api.choices import chosen_overlays, chosen_views, look_of
    from ..api.logs import runs
    from ..web.pages import check_page_path
    from ..web.player import player_page
    from ..web.room import epochs_that_fit

    check_page_path(output)
    views, overlays = chosen_views(view), chosen_overlays(show)
    limits = look_of(xlim=chosen.pop("xlim"), ylim=chosen.pop("ylim")).limits
    logs, names = runs(opened(source, output, chosen, vs, page=epochs_that_fit), vs, output)
    page = player_page(logs, title, views, names, show=overlays, limits=limits)
    deliver(page, output, "lecture.html")


@main.command()
@options.output("Write this .html file, and do not open it.")
@languages.lang
def playground(output: str | None) -> None:
    """Play with online learning in a browser, offline."""
    from ..web.pages import check_page_path
    from ..web.playground import playground_page

    check_page_path(output)
    deliver(playground_page(), output, "playground.html")


def deliver(page: str, output: str | None, name: str) -> None:
    import webbrowser
    from pathlib import Path

    from ..export.atomic import write_text
    from ..web.pages import free_name

    path = Path(output) if output else free_name(Path(name))
    write_text(path, page)
    say(f"wrote {path}", err=True)
    if not output and not webbrowser.open(path.resolve().as_uri()):
        say("found no browser to open it in", err=True)


@main.command()
@options.output("The folder to write to.  [site; for mkdocs, the current folder]")
@click.option(
    "--format", "layout", type=click.Choice(["html", "mkdocs"]), default="html", show_default=True
)
@click.option("--ai-use", metavar="TEXT", default="", help="Your own statement on the use of AI.")
@click.option("--force", is_flag=True, help="Overwrite files that you wrote or edited.")
@options.seed
@options.order
def site(output: str | None, layout: str, ai_use: str, force: bool, **chosen: Any) -> None:
    """Write the illustrated report as a static site."""
    from pathlib import Path

    from ..course.site import build_site
    from ..export.atomic import write_text
    from ..log.settings import Settings

    if output is None:
        output = "." if layout == "mkdocs" else "site"  # `mkdocs build` empties site/
    settings = Settings(**given(chosen))
    folder = build_site(Path(output), settings, layout, ai_use, force)
    if layout == "html":  # one option a line, for the Pages workflow to build the same site
        kept = {"seed": settings.seed, "order": settings.order, "ai-use": " ".join(ai_use.split())}
        write_text(folder / ".options", "".join(f"--{k}={value}\n" for k, value in kept.items()))
    say(f"wrote {folder}", err=True)
