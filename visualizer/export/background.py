"""Work for a second process, which never outlives the first."""

import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any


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
                error = OSError("the process that draws the stills was stopped")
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
