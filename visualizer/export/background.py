"""Work shared with helper processes, which never outlive the first."""

import pickle
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from ..parallel import CORES
from ..progress import tracked
from .atomic import staging

Job = Callable[[], None]


def share_out(jobs: Sequence[Job], label: str, folder: Path) -> None:
    """Each job is done by whichever process is free first. Put long jobs early."""
    with staging(folder) as claims, ExitStack() as helpers:
        for _ in range(CORES - 1):
            helpers.enter_context(meanwhile(take_jobs, jobs, claims))
        take_jobs(tracked(jobs, len(jobs), label), claims)


def take_jobs(jobs: Iterable[Job], claims: Path) -> None:
    for number, job in enumerate(jobs):
        try:
            (claims / str(number)).mkdir()  # only one process can succeed
        except FileExistsError:
            continue
        job()


@contextmanager
def meanwhile(work: Callable[..., None], *arguments: Any) -> Iterator[None]:
    """Do `work` while the block runs. The block's end waits for it, and raises its error."""
    context = get_context("spawn")
    answers, answer = context.Pipe(duplex=False)
    # Pickled here, so that `start` does not wait for the helper's imports.
    helper = context.Process(target=serve, args=(pickle.dumps((work, arguments)), answer))
    with answers:
        with answer:
            helper.start()
        try:
            yield
            try:
                error = answers.recv()
            except EOFError:
                error = OSError("a process that was helping to draw was stopped")
            if error:
                raise error
        finally:
            helper.kill()
            helper.join()


def serve(job: bytes, answer: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback of its own
    work, arguments = pickle.loads(job)
    try:
        work(*arguments)
    except Exception as error:
        answer.send(error)
    else:
        answer.send(None)
