"""The perceptron. The bias is the last weight, and its input is always 1."""

from collections.abc import Callable, Iterable, Iterator
from operator import mul

from ..log.scoring import ROUNDING

Vector = list[float]
Sample = tuple[Vector, int]  # x, and its label y: 0 or 1
Visit = tuple[int, Sample]  # its number, from 1, and the sample that it goes to
Rule = Callable[[Vector, Vector, int, int, int], Vector]


def predict(w: Vector, x: Vector, on_the_line: int) -> int:
    terms = list(map(mul, w, x))
    z = sum(terms)
    if abs(z) <= ROUNDING * sum(map(abs, terms)):
        return on_the_line
    return 1 if z > 0 else 0


def add(w: Vector, step: float, x: Vector) -> Vector:
    """w + step·x, where 0.1 + 0.2 − 0.3 is 0 as it is on the blackboard."""
    return [
        0.0 if abs(new := wc + step * xc) <= ROUNDING * abs(wc) else new
        for wc, xc in zip(w, x, strict=True)
    ]


def learn(
    epochs: Iterable[Iterable[Visit]],
    w: Vector,
    eta: float,
    on_the_line: tuple[int, int],  # ŷ when z = 0, for a sample of class 0 and of class 1
    rule: Rule | None = None,  # a rule of your own, in place of the standard one
    predict: Callable[[Vector, Vector, int], int] = predict,  # for long vectors, shortcuts.py
    add: Callable[[Vector, float, Vector], Vector] = add,  # has these two in NumPy
) -> Iterator[tuple[int, int, Vector]]:
    """Visit the samples epoch by epoch. Yield (visit, error, new w) for every update."""
    for visits in epochs:
        updated = False
        for visit, (x, y) in visits:
            error = y - predict(w, x, on_the_line[y])  # 0 when right, else +1 or −1
            if rule:
                new = rule(w, x, y, error, visit)
            elif error:
                new = add(w, eta * error, x)  # w ← w + η(y − ŷ)x
            else:
                continue  # a correct sample changes nothing
            if error or new != w:
                w, updated = new, True
                yield visit, error, w
        if not updated:
            return  # a whole epoch without an update: converged
