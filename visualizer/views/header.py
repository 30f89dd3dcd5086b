"""The words above the views: the title, the counter, and what tells compared runs apart."""

from collections.abc import Sequence

from ..analysis.cycle import cycle_of
from ..story.laps import with_laps
from ..story.moments import by_kind
from ..story.telling import Story, with_skips
from ..story.values import Cursor, Dot, Now, Varying, When
from ..story.wording import Angle, name, words
from .layers import Caption

Header = tuple[list[Caption], list[Caption]]  # a heading, and its notes
OTHER = Cursor("other")  # the update that the second run shows


def title(stories: Sequence[Story], chosen: str | None) -> str:
    if chosen is not None:
        return name(chosen)
    return str(stories[0].title if stories[0] is stories[-1] else stories[0].name)


def status(stories: Sequence[Story]) -> Varying:
    """One run's counter, or the angle between two runs' w. It reads the cursors of `together`."""
    if len(stories) == 1:
        (story,) = stories
        return with_skips(with_laps(story.log, story.counter)) if story.counted else ""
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


def run_header(story: Story, run: str, narrow: bool) -> Header:
    """The heading and the notes above one of several runs."""
    stopped = story.log.stopped
    key = f"scene.{stopped}" if stopped in ("converged", "diverged") else "scene.stopped"
    if cycle_of(story.log):
        key = "scene.repeats"

    def ending(text: Varying) -> Varying:
        return by_kind(text, end=words(key, counter=text))

    score, weights = story.accuracies_text(), Caption(story.weights_text(), "muted")
    counter = [Caption(story.counter if narrow else ending(story.counter), "muted")]
    notes = [*counter, weights] if story.counted else [weights]
    if narrow:  # a name needs the whole of its line, and the counter all of its own
        return [Caption(name(run))], [Caption(ending(score)), *notes]
    return [Caption(name(run)), Caption(score)], notes


def moment_header(story: Story, pace: str, step: int, before: bool) -> Header:
    """The heading and the notes above one of several moments."""
    key = "start" if not step else f"before_{pace}" if before else pace
    heading = Caption(words(f"moment.{key}", step=step))
    return [heading], [Caption(story.weights_text(), "muted")]
