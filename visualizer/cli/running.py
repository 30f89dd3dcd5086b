"""How every command runs: one line for a fault, a bar for long work, and no litter if stopped."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from typing import Any

import click

from ..errors import InputError
from ..text import printable
from .flags import as_flags
from .help import EXAMPLES, Command, write_examples
from .status import status_line

STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def tidy_up_when_stopped() -> None:
    """`kill` and a closed terminal unwind as Ctrl-C does, which removes drafts and ends helpers."""

    def interrupt(*_: object) -> None:
        for stop in STOPS:  # a closing terminal signals twice, and tidying must not be cut short
            signal.signal(stop, lambda *_: None)
        raise KeyboardInterrupt

    for stop in STOPS:
        if signal.getsignal(stop) == signal.SIG_DFL:  # under nohup, SIGHUP stays ignored
            signal.signal(stop, interrupt)


def one_line(message: str) -> click.ClickException:
    return click.ClickException(printable(" ".join(message.split())))


class Commands(click.Group):
    command_class = Command

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        write_examples([EXAMPLES[name][0] for name in ("train", "animate", "step")], formatter)

    def with_flags(self, message: str) -> str:
        options = {option.name or "" for each in self.commands.values() for option in each.params}
        return as_flags(message, options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                # Windows gives pipes and files a code page with no η. A terminal knows its own.
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="replace")
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise one_line(error.format_message()) from None

    def invoke(self, ctx: click.Context) -> Any:
        # Our matrices are small: BLAS threads would only compete with the encoder's.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(20_000)  # little of what we make has cycles, so look for them seldom
        atexit.register(gc.freeze)  # spares a slow, useless last search for garbage
        if threading.current_thread() is threading.main_thread():
            tidy_up_when_stopped()
        try:
            with status_line:
                return super().invoke(ctx)
        except click.UsageError as error:
            raise one_line(error.format_message()) from None
        except InputError as error:
            raise one_line(self.with_flags(str(error))) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise one_line(f"{where}{error.strerror or error}") from None
