"""Each class's region of the plane: where its z is the highest."""

import numpy as np

from ...data.dataset import Array
from ...story.moments import ROW, SLOW
from ...story.telling import Story
from ...story.values import Dot, Lookup, When
from ...story.wording import Percent, words
from .. import curved, scores
from ..boundary import leaves_a_pocket
from ..layers import Caption, Side, View
from ..plane import (
    ORIGIN_LINES,
    class_keys,
    held_note,
    held_when_fast,
    hollow_when_slow,
    marker_size,
    plane,
    samples,
    spotlight,
)


def view(story: Story) -> View:
    data = story.log.data
    if story.curved:
        return curved.view(story)
    if not data.planar:
        return scores.view(story)
    weights = held_when_fast(story)
    wrong, leads = story.wrong(weights), leads_over_the_others(story)
    # A class wins a tie with any class after it, and those are the last of its lines.
    regions = [Side(Dot(lead, weights), "", len(leads) - 1 - c) for c, lead in enumerate(leads)]
    tints = [
        region._replace(ink=f"tint{c}", label=story.labels[c], label_ink=f"wrong{c}")
        for c, region in enumerate(regions)
    ]
    kept = story.weights(story.pocket)
    pocket = [
        region._replace(lines=Dot(lead, kept), edge="pocket", edge_width=0.09)
        for region, lead in zip(regions, leads, strict=True)
    ]
    layers = [
        When(SLOW, tints),
        ORIGIN_LINES,
        samples(story, hollow_when_slow(wrong), data.arriving),
        story.of_the_pocket(pocket) if leaves_a_pocket(story) else None,
        [region._replace(edge="ink") for region in regions],
        When(SLOW, spotlight(story, Lookup(data.X, ROW), marker_size(len(data)), wrong)),
    ]
    shown = plane(story, layers, class_keys(story))
    note = Caption(words("several.pocket", accuracy=Percent(story.pocket_accuracy)), "pocket")
    kept_note = story.of_the_pocket(note) if leaves_a_pocket(story) else None
    return shown._replace(notes=[shown.notes, held_note(kept_note)])


def leads_over_the_others(story: Story) -> list[Array]:
    """For each class, what turns a row of weights into its z less each other class's, as lines."""
    lines = np.moveaxis(story.log.in_original_units(np.eye(story.log.weights.shape[1])), 0, -1)
    return [own - np.delete(lines, c, axis=0) for c, own in enumerate(lines)]
