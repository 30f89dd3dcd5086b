"""The words above the views: the title, the counter, and what tells compared runs apart."""

from collections.abc import Sequence

from ..analysis.cycle import cycle_of
from ..story.laps import with_laps
from ..story.moments import by_kind
from ..story.telling import Story, with_skips
from ..story.values import Cursor, Dot, Now, Varying, When
from ..story.wording import Angle, name, words
from .layers import Caption

OTHER = Cursor("other")  # the update that the second run shows


def title(stories: Sequence[Story], chosen: str | None) -> str:
    if chosen is not None:
        return name(chosen)
    return str(stories[0].title if len(stories) == 1 else name(stories[0].log.data.name))


def status(stories: Sequence[Story]) -> Varying:
    """One run's counter, or the angle between two runs' w. It reads the cursors of `together`."""
    if len(stories) == 1:
        return with_skips(with_laps(stories[0].log, stories[0].counter))
    first, second = stories[:2]
    if (
        len(stories) > 2
        or first.features != second.features
        or first.log.data.lift != second.log.data.lift
        or not (first.log.linear and second.log.linear)
    ):
        return with_skips("")
    angle = Angle(
        Dot(first.to_data_units[:-1], first.weights()),
        Dot(second.to_data_units[:-1], second.weights(OTHER)),
    )
    return with_skips(When(angle, words("scene.angle", angle=angle), words("scene.no_angle")))


def together(nows: Sequence[Now]) -> Now:
    return {**nows[0], OTHER.name: nows[-1]["shown"]}


def run_header(story: Story, run: str, runs: int) -> tuple[list[Caption], list[Caption]]:
    """The heading and the notes above one of several runs."""
    stopped = story.log.stopped
    key = f"scene.{stopped}" if stopped in ("converged", "diverged") else "scene.stopped"
    if cycle_of(story.log):
        key = "scene.repeats"
    counter = by_kind(story.counter, end=words(key, counter=story.counter))
    captions = [Caption(name(run)), Caption(story.accuracies_text())]
    notes = [Caption(counter, "muted"), Caption(story.weights_text(), "muted")]
    # Among three or four runs, a name needs the whole of its narrow line.
    return (captions, notes) if runs == 2 else (captions[:1], [captions[1], *notes])
