"""Print the benchmark as Markdown tables: main.py [targets] [sweep] [pages] [--rounds N]."""

import contextlib
import os
import platform
import tempfile

import click
import pages
import sweep
import targets
from measure import FAILED, attempt

PARTS = "targets", "sweep", "pages"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--rounds", default=3, show_default=True, help="Runs behind a quick row's median.")
def main(parts: tuple[str, ...], rounds: int) -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    reports = {
        "targets": lambda: targets.report(rounds),
        "sweep": sweep.report,
        "pages": pages.report,
    }
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for part in parts or PARTS:
            with attempt(part):
                reports[part]()
    if FAILED:
        raise SystemExit(f"failed: {'; '.join(FAILED)}")


if __name__ == "__main__":
    main()
