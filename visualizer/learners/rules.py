"""Turn a user's expressions or functions into a rule for `perceptron.learn`."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np

from ..data.dataset import real_numbers
from ..errors import InputError, require
from ..log.expressions import Expression
from ..log.settings import FUNCTION, ON_CORRECT, Formula, Settings
from .perceptron import Rule, Vector

Names = dict[str, Any]
Move = Callable[[Names], Vector]
ARGUMENTS = ("w", "x", "y", "yhat", "eta", "t")
OPTIONS = ("`on_correct`", "`on_mistake`")


def compile_rules(settings: Settings, components: int) -> Rule:
    moves: dict[tuple[int, bool], Move] = {}
    for rules in settings.rules:
        for mistaken, formula in (False, rules.on_correct), (True, rules.on_mistake):
            try:
                if formula != ON_CORRECT:
                    moves[rules.since, mistaken] = compile_move(formula, components)
            except InputError as error:
                raise InputError(f"{OPTIONS[mistaken]}: {error}") from None
    only = settings.rules[0] if len(settings.rules) == 1 else None

    def rule(w: Vector, x: Vector, label: int, error: int, visit: int) -> Vector:
        move = moves.get(((only or settings.rules_at(visit)).since, error != 0))
        if not move:
            return w
        y = 2.0 * label - 1
        names = {"w": w, "x": x, "y": y, "yhat": -y if error else y}
        try:
            return move({**names, "eta": settings.eta, "t": float(visit)})
        except InputError as cause:
            raise InputError(f"{OPTIONS[error != 0]}: {cause} in round {visit:,}") from None

    return rule


def compile_move(formula: Formula, components: int) -> Move:
    if callable(formula):
        return function_move(formula)
    require(not formula.startswith(FUNCTION), f"a saved log cannot run its {formula} again")
    expression = Expression(formula, components)

    def move(names: Names) -> Vector:
        pairs = zip(names["w"], names["x"], strict=True)
        return [expression({**names, "wc": wc, "xc": xc}) for wc, xc in pairs]

    return move


def function_move(function: Callable[..., Any]) -> Move:
    """A plain function is given those of w, x, y, yhat, eta and t that it names."""
    parameters = signature(function).parameters
    wanted = [name for name in parameters if name in ARGUMENTS]
    for name, parameter in parameters.items():
        require(
            name in wanted or parameter.default is not parameter.empty,
            f"a rule's parameters must be among {', '.join(ARGUMENTS)}; got {name}",
        )

    def move(names: Names) -> Vector:
        values = {**names, "w": np.array(names["w"]), "x": np.array(names["x"])}
        new = real_numbers("the result", function(**{name: values[name] for name in wanted}))
        require(new.shape == values["w"].shape, f"expected {len(values['w'])} new weights")
        require(np.isfinite(new).all(), "the result is not a finite number")
        return list(new.tolist())

    return move
