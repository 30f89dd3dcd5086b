"""The project's speed and memory targets, each beside its baseline."""

import time
from collections.abc import Callable
from statistics import median

import baselines
from measure import baseline, code, heading, ours, row, run, side_by_side

import visualizer
from visualizer.views import VIEWS

# Slow steps draw everything, as the baselines do; fast ones would move only the line.
STEADY = "--order shuffle --pace update --tween 0 --fps 2"


def job(frames: int, epochs: int, more: str = "-o x.gif") -> list[str]:
    return ours(f"animate overlapping {STEADY} --epochs {epochs} --steps 1:{frames} {more}")


def faster(work: str, mine: float, theirs: float, times: float, unit: str = "s") -> None:
    verdict = (
        f"{theirs / mine:.1f}× as fast",
        f"{times}×",
        "yes" if theirs >= times * mine else "NO",
    )
    row(work, f"{mine:.2f} {unit}", f"{theirs:.2f} {unit}", *verdict)


def within(work: str, mine: float, theirs: float, times: float, unit: str = "s") -> None:
    verdict = f"{mine / theirs:.2f}×", f"within {times}×", "yes" if mine <= times * theirs else "NO"
    row(work, f"{mine:.3g} {unit}", f"{theirs:.3g} {unit}", *verdict)


def per_frame(more: str, rounds: int, epochs: int = 2) -> float:
    """Milliseconds for each further frame, with start-up and the last frame's hold taken out."""
    short, long = side_by_side(job(100, epochs, more), job(1100, epochs, more), rounds=rounds)
    return long.seconds - short.seconds


def in_process(*works: Callable[[], object], rounds: int) -> list[float]:
    def timed(work: Callable[[], object]) -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return list(map(median, zip(*([*map(timed, works)] for _ in range(rounds)), strict=True)))


def report(rounds: int) -> None:
    heading("Work", "Ours", "Baseline", "Ratio", "Target", "Met")
    commands = job(300, 1), baseline("blit blit.gif"), ours("build -o b"), ours("site -o s")
    reference, blit, build, site = side_by_side(*commands, rounds=rounds)
    faster("Reference job, against `blit`", reference.seconds, blit.seconds, 4)
    faster(
        "Reference job, against `funcanim`",
        reference.seconds,
        run(baseline("funcanim f.gif")).seconds,
        25,
    )
    row("Its size", f"{reference.size / 1e6:.2f} MB", "", "", "", "")

    (long,) = side_by_side(job(3000, 4), rounds=rounds)
    faster(
        "3,000 frames, against `blit`", long.seconds, run(baseline("blit l.gif 3000")).seconds, 10
    )
    within("Memory at 3,000 frames", long.mebibytes, 150, 1, "MiB")
    within("Memory at 10,000 frames", run(job(10000, 14)).mebibytes, 150, 1, "MiB")
    within("`build`, against `blit`", build.seconds, blit.seconds, 1.5)
    within("`site`, against `blit`", site.seconds, blit.seconds, 2)

    usual = per_frame("-o x.gif", rounds)
    crowded = per_frame("--points 50000 -o x.gif", rounds, epochs=1)
    within("A frame at 100,000 points, against 2,000", crowded, usual, 1.5, "ms")
    for more in [f"--view {view}" for view in VIEWS] + ["--vs eta=1"]:
        within(f"A frame of `{more}`", per_frame(f"{more} -o x.gif", rounds), usual, 3, "ms")
    within("A frame of MP4", per_frame("-o x.mp4", rounds), usual, 3, "ms")

    lines = "ours -o ours.gif", "blit -o blit.gif", "train"
    mine, theirs, bare = side_by_side(*(baseline(a, "curves.py") for a in lines), rounds=rounds)
    beyond = mine.seconds - bare.seconds, theirs.seconds - bare.seconds
    faster("Recording and animating a network, beyond its training", *beyond, 4)
    within("The size of that GIF", mine.size / 1e6, theirs.size / 1e6, 1, "MB")

    training = in_process(
        lambda: visualizer.load("overlapping", order="shuffle").pocket,
        lambda: max(baselines.updates(), key=lambda step: step[4]),
        rounds=max(rounds, 5),
    )
    faster("Training 76,620 updates with the pocket", *training, 5)
    sizes = (ours(f"train overlapping --order shuffle --points {n}") for n in (10000, 1000))
    many, few = side_by_side(*sizes, rounds=rounds)
    within("`train --points 10000`, against 1000", many.seconds, few.seconds, 15)
    *flags, click = side_by_side(ours("--help"), ours("--version"), code("import click"), rounds=21)
    for name, flag in zip(("--help", "--version"), flags, strict=True):
        within(f"`{name}`, against importing click", flag.seconds, click.seconds, 2)
