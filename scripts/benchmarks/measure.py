"""Time, peak memory and output size of whole processes."""

import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

HERE = Path(__file__).parent.resolve()
Words = list[str]
FAILED: list[str] = []


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    size: int


def ours(line: str) -> Words:
    return [sys.executable, "-m", "visualizer", *shlex.split(line)]


def baseline(line: str, script: str = "baselines.py") -> Words:
    return [sys.executable, str(HERE / script), *line.split()]


def code(source: str) -> Words:
    return [sys.executable, "-c", source]


def run(words: Words) -> Cost:
    """Memory is the sum over the process and its children, sampled 20 times a second."""
    peak, done = [0], threading.Event()

    def watch(process: psutil.Process) -> None:
        family = [process]
        for sample in count():
            if done.wait(0.05):
                return
            with suppress(psutil.Error):
                if sample % 10 == 9:  # the search is slow, and takes a core from what is timed
                    family = [process, *process.children(recursive=True)]
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))

    began = time.perf_counter()
    process = psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=watch, args=(process,), daemon=True).start()
    complaints = process.communicate()[1]
    seconds = time.perf_counter() - began
    done.set()
    if process.returncode:
        raise RuntimeError((complaints.strip() or f"exit {process.returncode}").splitlines()[-1])
    return Cost(seconds, peak[0] / 2**20, output_size(words))


def output_size(words: Words) -> int:
    if "-o" not in words:
        return 0
    path = Path(words[words.index("-o") + 1])
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def side_by_side(*commands: Words, rounds: int) -> list[Cost]:
    """Medians, with the commands taking turns so that drift falls on all alike."""
    results = [[run(command) for command in commands] for _ in range(rounds)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*results, strict=True)]


def in_process(*works: Callable[[], object], rounds: int) -> list[float]:
    """Median seconds, likewise in turns."""

    def timed(work: Callable[[], object]) -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return list(map(median, zip(*([*map(timed, works)] for _ in range(rounds)), strict=True)))


@contextmanager
def attempt(work: str) -> Iterator[None]:
    """A row that fails shows its error and lets the others run. The benchmark then exits with 1."""
    try:
        yield
    except Exception as error:
        FAILED.append(work)
        row(work, f"FAILED: {error}")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
