"""A visit among several classes: whose z is the highest, who gains ηx and who loses it."""

import numpy as np

from ...data.dataset import Array
from ...story.catalogue import local
from ...story.digits import MOST_EXTRA, gives
from ...story.moments import BEFORE, PHASE, SAMPLE, SLOW, UPDATING, Phase, from_phase
from ...story.numbers import COMPONENTS, as_shown, is_whole
from ...story.telling import Story
from ...story.values import Lookup, Varying, When
from ...story.wording import Number, Vector, words
from .. import arithmetic
from ..arithmetic import mono
from ..layers import Caption, View


def view(story: Story) -> View:
    log = story.log
    if log.settings is None:
        return arithmetic.passage(story)
    labels = log.data.y[log.rows]
    guesses = labels - log.errors
    guess = Lookup(story.labels, When(UPDATING, Lookup(guesses, BEFORE), story.label))
    actual = Lookup(story.labels, story.label)

    quiz, asked, mistake, right, moved = (
        words(f"visit.{key}", sample=SAMPLE, actual=Lookup(story.classes, story.label), guess=guess)
        for key in ("quiz", "asked", "mistake", "right", "moved")
    )
    answers = [When(UPDATING, answer, right) for answer in (mistake, moved, moved)]
    headline = Caption(Lookup([quiz, asked, asked, *answers], PHASE), story.verdict_ink)

    true, guessed = Change(story, labels, "+"), Change(story, guesses, "−")
    lead = words("several.lead", name=actual, lead=Number(story.z(), story.digits.z))
    scores = [
        words("several.highest", name=guess, z=guessed.z),
        words("several.own", name=actual, z=true.z),
    ]
    sums = [*true.lines(actual), *guessed.lines(guess)]
    brief = words("several.brief", actual=actual, guess=guess)
    past = from_phase(Phase.UPDATE, "muted", "ink")
    slowly = [
        from_phase(Phase.SCORE, When(UPDATING, mono(scores, past), mono([lead]))),
        from_phase(Phase.UPDATE, When(UPDATING, mono(sums))),
    ]
    sample = story.in_its_units(words("step.sample", x=story.x_text(), y=actual))
    lines = [mono([sample]), When(SLOW, slowly, When(UPDATING, mono([brief])))]
    return arithmetic.passage(story, headline, lines)._replace(needs=(23, 11.5))


class Change:
    """What each update does to one class: the true one, or the one that was guessed."""

    def __init__(self, story: Story, classes: Array, sign: str) -> None:
        log, updates = story.log, np.arange(story.log.updates)
        assert log.settings
        self.story, self.sign, self.eta = story, sign, f"{log.settings.eta:g}"
        table = log.weights.reshape(len(log.weights), len(log.data.classes), -1)
        old, new, x = table[updates, classes], table[updates + 1, classes], log.inputs[log.rows]
        self.size = x.shape[1]  # the bias is shown as one more weight, whose input is 1
        self.z = Number(Lookup(np.vecdot(old, x), BEFORE), story.digits.z)
        self.old, self.new, self.x = (part[:, :COMPONENTS] for part in (old, new, x))

    def lines(self, name: Varying) -> list[Varying]:
        digits = self.story.digits
        own, of_x = (
            np.array(d[: min(self.size, COMPONENTS)])
            for d in ((*digits.w, digits.b), (*digits.x, 0))
        )
        extra = self.extra_digits(own, of_x)[:, None]
        old, x = (
            Vector(
                Lookup(part, BEFORE),
                Lookup(d + extra * ~is_whole(part * 10.0**d).all(0), BEFORE),
                self.size,
            )
            for part, d in ((self.old, own), (self.x, of_x))
        )
        new = Vector(Lookup(self.new, BEFORE), own, self.size)
        key = "several.move_with_b" if self.story.log.model.bias else "several.move"
        return [
            words(key, name=name, old=old),
            words("several.step", sign=self.sign, eta=local(self.eta), x=x, new=new),
        ]

    def extra_digits(self, own: Array, of_x: Array) -> Array:
        """For each update, the fewest more digits with which its printed sum works out."""
        step = float(self.eta) if self.sign == "+" else -float(self.eta)
        extra = np.full(len(self.x), MOST_EXTRA)
        for more in reversed(range(MOST_EXTRA)):
            terms = as_shown(self.old, own + more), step * as_shown(self.x, of_x + more)
            extra[gives(np.stack(terms, axis=-1), self.new, own).all(axis=1)] = more
        return extra
