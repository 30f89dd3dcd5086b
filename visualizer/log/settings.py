"""Everything that shapes a run, apart from its data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from ..errors import require, require_choice, require_whole
from ..vocabulary import MAX_EPOCHS, MAX_MAGNITUDE, ORDERS, TIES

Formula = str | Callable[..., Any]
ON_MISTAKE, ON_CORRECT = "wc + eta*y*xc", "wc"
FUNCTION = "Python function"  # all that a saved log keeps of one, with its name
ON_THE_LINE = {"positive": (1, 1), "negative": (0, 0), "mistake": (1, 0)}


def spelled(formula: Formula) -> str:
    if isinstance(formula, str):
        return " ".join(formula.split())
    return f"{FUNCTION} {getattr(formula, '__name__', type(formula).__name__)}"


def same(formula: Formula, expression: str) -> bool:
    return spelled(formula).replace(" ", "") == expression.replace(" ", "")


class Rules(NamedTuple):
    on_mistake: Formula = ON_MISTAKE
    on_correct: Formula = ON_CORRECT
    since: int = 1  # the first visit under these rules: in the playground they can change

    @property
    def standard(self) -> bool:
        return same(self.on_mistake, ON_MISTAKE) and same(self.on_correct, ON_CORRECT)


@dataclass(frozen=True)
class Settings:
    eta: float = 0.01
    epochs: int = 100
    order: str = "given"
    seed: int = 42
    init: str | Sequence[float] = "random"
    tie: str = "positive"
    bias: bool = True
    standardize: bool = False
    rules: tuple[Rules, ...] = (Rules(),)

    def __post_init__(self) -> None:
        require(
            isinstance(self.eta, Real) and 1 / MAX_MAGNITUDE <= self.eta <= MAX_MAGNITUDE,
            f"`eta` must be a positive number, from 1e-100 to 1e100; got {self.eta!r}",
        )
        require_whole("`epochs`", self.epochs, 1, MAX_EPOCHS)
        require_whole("`seed`", self.seed, 0, 2**32 - 1)
        require_choice("`order`", self.order, ORDERS)
        require_choice("`tie`", self.tie, TIES)
        if isinstance(self.init, str) or not isinstance(self.init, Iterable):
            require_choice("`init`", self.init, ("random", "zero"))
        else:
            object.__setattr__(self, "init", tuple(map(float, self.init)))
        for name, kind in ("eta", float), ("epochs", int), ("seed", int):
            object.__setattr__(self, name, kind(getattr(self, name)))

    @property
    def standard(self) -> bool:
        return all(rules.standard for rules in self.rules)

    def rules_at(self, visit: int) -> Rules:
        return next(rules for rules in reversed(self.rules) if rules.since <= visit)

    def changed(self, **options: Any) -> "Settings":
        """A copy with other options, which may include on_mistake and on_correct."""
        formulas = {key: options.pop(key) for key in Rules._fields[:2] if key in options}
        if formulas:
            options["rules"] = (self.rules[-1]._replace(since=1, **formulas),)
        for name in options:
            require(name in vars(self), f"there is no option {name!r}")
        return Settings(**{**vars(self), **options})
