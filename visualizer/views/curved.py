"""The boundary over the samples, when it is a curve."""

from ..log.outline import EVERYWHERE
from ..log.sampled import Sampled
from ..story.curves import Recorded, is_calm
from ..story.moments import SHOWN, SLOW
from ..story.telling import Story
from ..story.values import Varying, When
from ..story.wording import name
from .layers import Axis, Border, View, Zone
from .plane import ORIGIN_LINES, class_keys, hollow_when_slow, plane, samples

WIDTH = 0.18


def view(story: Story) -> View:
    log = story.log
    assert isinstance(log.model, Sampled)
    curves = Recorded(story, log.model)
    window, outline = curves.window, curves.at(SHOWN)
    tints: Varying = [Zone(EVERYWHERE, window, "tint0"), Zone(outline, window, "tint1")]
    wrong = story.wrong(story.weights(SHOWN))
    layers = [
        tints if is_calm(curves.sides()) else When(SLOW, tints),
        ORIGIN_LINES,
        samples(
            story,
            wrong if is_calm(log.scorer.right(log.weights)) else hollow_when_slow(wrong),
            False,
        ),
        Border(outline, window, "ink", WIDTH),
    ]
    x, y = (
        Axis(span, name(text)) for span, text in zip(window[:2], log.data.features, strict=False)
    )
    return plane(story, layers, class_keys(story))._replace(
        x=x, y=y, equal=window.equal, widens=False
    )
