"""The project's speed and memory targets, each beside its baseline. Slow rows run once."""

import baselines
import frames
import inputs
from measure import attempt, baseline, code, heading, in_process, ours, row, run, side_by_side

import visualizer

# Slow steps draw everything, as the baselines do; fast ones would move only the line.
STEADY = "--order shuffle --pace update --tween 0 --fps 2"


def job(count: int, epochs: int) -> list[str]:
    return ours(f"animate overlapping {STEADY} --epochs {epochs} --steps 1:{count} -o x.gif")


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


def reference_job(rounds: int) -> None:
    reference, blit = side_by_side(job(300, 1), baseline("blit blit.gif"), rounds=rounds)
    faster("Reference job, against `blit`", reference.seconds, blit.seconds, 7)
    within("Its size", reference.size / 1e6, 3.5, 1, "MB")
    with attempt("`funcanim`"):
        usual = run(baseline("funcanim f.gif"))
        faster("Reference job, against `funcanim`", reference.seconds, usual.seconds, 25)
    for command, times in ("build", 1.5), ("site", 2):
        with attempt(work := f"`{command}`, against `blit`"):
            within(work, run(ours(f"{command} -o {command}")).seconds, blit.seconds, times)


def long_film(rounds: int) -> None:
    mine, blit = side_by_side(job(3000, 4), baseline("blit l.gif 3000"), rounds=1)
    faster("3,000 frames, against `blit`", mine.seconds, blit.seconds, 14)
    within("Memory at 3,000 frames", mine.mebibytes, 100, 1, "MiB")


def each_frame(rounds: int) -> None:
    usual = frames.per_frame(frames.USUAL, {}, rounds)
    for name, training, drawing in frames.cases():
        with attempt(work := f"A frame of {name}"):
            within(work, frames.per_frame(training, drawing, rounds), usual, 2, "ms")
    with attempt(work := "A frame at 100,000 points, against 2,000"):
        crowded = frames.USUAL | {"points": 50000, "epochs": 1}
        within(work, frames.per_frame(crowded, {}, rounds), usual, 1.5, "ms")
    with attempt(work := "A frame of MP4"):
        within(work, frames.per_frame(frames.USUAL, {}, 1, "x.mp4"), usual, 3, "ms")


def recording(rounds: int) -> None:
    lines = "ours -o ours.gif", "blit -o blit.gif", "train"
    mine, theirs, bare = side_by_side(*(baseline(a, "curves.py") for a in lines), rounds=1)
    beyond = mine.seconds - bare.seconds, theirs.seconds - bare.seconds
    faster("Recording and animating a network, beyond its training", *beyond, 4)
    within("The size of that GIF", mine.size / 1e6, theirs.size / 1e6, 1, "MB")


def planar_training(rounds: int) -> None:
    times = in_process(
        lambda: visualizer.load("overlapping", order="shuffle").pocket,
        baselines.pocket,
        rounds=rounds,
    )
    faster("Training 76,620 updates with the pocket", *times, 5)
    sizes = (ours(f"train overlapping --order shuffle --points {n}") for n in (10000, 1000))
    many, few = side_by_side(*sizes, rounds=1)
    within("`train --points 10000`, against 1000", many.seconds, few.seconds, 15)


def wide_training(rounds: int) -> None:
    X, y = inputs.noisy(5000, 100)
    times = in_process(
        lambda: visualizer.train(X, y, epochs=30).pocket,
        lambda: baselines.pocket(X, y, baselines.small_start(100), 30),
        rounds=rounds,
    )
    faster("Training on 5,000 × 100 noisy rows with the pocket, 30 epochs", *times, 3)


def wide_film(rounds: int) -> None:
    inputs.write_table("pixels.csv", *inputs.pixels(12000), prefix="pixel")
    commands = ours("animate pixels.csv --epochs 10 -o x.gif"), baseline("table pixels.csv 10")
    mine, theirs = side_by_side(*commands, rounds=1)
    work = "`animate` on 12,000 × 784, 10 epochs, against `loadtxt` and the loop"
    within(work, mine.seconds, theirs.seconds, 2)


def checking(rounds: int) -> None:
    X, y = inputs.noisy(2000, 2)
    history = inputs.history(X, y, 100)

    def check() -> None:
        if not (verdict := visualizer.check(visualizer.from_weights(X, y, history))).ok:
            raise RuntimeError(verdict.message)

    mine, theirs = in_process(check, lambda: inputs.history(X, y, 100), rounds=rounds)
    within("`check` on 200,000 visits, against the loop that made them", mine, theirs, 3)


def starting(rounds: int) -> None:
    *flags, click = side_by_side(ours("--help"), ours("--version"), code("import click"), rounds=11)
    for name, flag in zip(("--help", "--version"), flags, strict=True):
        within(f"`{name}`, against importing click", flag.seconds, click.seconds, 2)


FILMS = reference_job, long_film, each_frame, recording
OTHERS = planar_training, wide_training, wide_film, checking, starting


def report(rounds: int) -> None:
    heading("Work", "Ours", "Baseline", "Ratio", "Target", "Met")
    for rows in *FILMS, *OTHERS:
        with attempt(rows.__name__):
            rows(rounds)
