"""Update rules typed as arithmetic. web/static/expressions.js reads the same language."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from ..errors import InputError, require
from ..vocabulary import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH

SCALARS = ("wc", "xc", "y", "yhat", "eta", "t")
VECTORS = ("w", "x")
# Values of wc and xc. The tiny ones show up a rule whose rounding would lose small numbers.
PROBES = ((0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (2.0**-200, 0.0), (0.0, 2.0**-200))
OPENERS = {")": "(", "]": "["}
TOO_DEEP = f"the rule nests more than {MAX_EXPRESSION_DEPTH} deep"
TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?a:[A-Za-z_]\w*)|\*\*|\S")


def finite(function: Callable[..., float]) -> Callable[..., float]:
    def checked(*arguments: Any) -> float:
        value = function(*arguments)
        if not math.isfinite(value):
            raise OverflowError
        return value

    return checked


def dot(a: list[float], b: list[float]) -> float:
    total = 0.0
    for ac, bc in zip(a, b, strict=True):  # not sum(), which rounds unlike JavaScript
        total += ac * bc
    return total


# For each function: its arguments ("n" a number, "v" a vector), and what it does.
FUNCTIONS: dict[str, tuple[str, Callable[..., float]]] = {
    "abs": ("n", abs),
    "sqrt": ("n", math.sqrt),
    "exp": ("n", math.exp),
    "log": ("n", math.log),
    "sign": ("n", lambda value: float((value > 0) - (value < 0))),
    "min": ("nn+", min),
    "max": ("nn+", max),
    "nrm": ("v", lambda vector: math.sqrt(dot(vector, vector))),
    "dot": ("vv", dot),
}
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Expression:
    """Checked when made; called with the names' values; never run as code."""

    def __init__(
        self,
        text: str,
        components: int,
        scalars: Sequence[str] = SCALARS,
        vectors: Sequence[str] = VECTORS,
    ) -> None:
        from simpleeval import SimpleEval

        require(
            len(text) <= MAX_EXPRESSION_LENGTH,
            f"the rule is longer than {MAX_EXPRESSION_LENGTH} characters",
        )
        self.components, self.scalars = components, scalars
        tokens = TOKEN.findall(re.sub(r"\bMath\.(?=[a-z])", "", text.replace("−", "-")))
        require(tokens, "the rule is empty")
        source = " ".join(checked_token(token, [*scalars, *vectors]) for token in tokens)
        check_order(tokens)
        self.tree = ast.parse(source, mode="eval").body
        self.check(self.tree, depth=1)
        self.evaluator = SimpleEval(
            operators={symbol: finite(function) for symbol, function in OPERATORS.items()},
            functions={name: finite(function) for name, (_, function) in FUNCTIONS.items()},
        )

    def __call__(self, names: dict[str, Any]) -> float:
        self.evaluator.names = names
        try:
            return float(self.evaluator.eval("", previously_parsed=self.tree))
        except (ArithmeticError, ValueError):
            raise InputError("the result is not a finite number") from None

    def check(self, node: ast.expr, depth: int) -> None:
        """Refuse a vector or a function where a number belongs, and the reverse."""
        require(depth <= MAX_EXPRESSION_DEPTH, TOO_DEEP)
        parts: list[ast.expr] = []
        match node:
            case ast.Name(id=name):
                require(name not in VECTORS, f"{name} is a vector: use {name}c or {name}[0]")
                require(name in self.scalars, f"{name} is a function: write {name}(…)")
            case ast.BinOp(left=left, right=right):
                parts = [left, right]
            case ast.UnaryOp(operand=operand):
                parts = [operand]
            case ast.Subscript(slice=index):
                place = index.value if isinstance(index, ast.Constant) else None
                require(
                    isinstance(place, float) and place in range(self.components),
                    f"an index must be a whole number from 0 to {self.components - 1}",
                )
                node.slice = ast.Constant(int(float(str(place))))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                vector = [isinstance(a, ast.Name) and a.id in VECTORS for a in arguments]
                kinds = "".join("v" if is_vector else "n" for is_vector in vector)
                require(
                    re.fullmatch(FUNCTIONS[name][0], kinds),
                    f"these are the wrong arguments for {name}",
                )
                parts = [] if any(vector) else arguments
        for part in parts:
            self.check(part, depth + 1)


def checked_token(token: str, names: Sequence[str]) -> str:
    if re.match(r"\.?[0-9]", token):
        require(math.isfinite(float(token)), f"the number {token} is too large")
        return repr(float(token))  # floats only: whole numbers could grow without end
    if re.match(r"[A-Za-z_]", token):
        require(token in (*names, *FUNCTIONS), f"there is no name {token} in a rule")
    else:
        require(token == "**" or token in "+-*/()[],", f"a rule cannot hold the character {token}")
    return token


def check_order(tokens: list[str]) -> None:
    """Values and operators must take turns, and brackets must pair off."""
    opened: list[tuple[str, bool]] = []  # each bracket, and whether it holds a function's arguments
    after_value = False
    for previous, token in zip(["", *tokens], tokens, strict=False):
        is_value = token != "**" and token not in "+-*/()[],"
        call = token == "(" and previous in FUNCTIONS
        if token == "[":
            require(previous in VECTORS, "only w and x take an index in [ ]")
        elif is_value or token == "(":
            require(
                call or not after_value,
                f"an operator such as * is missing between {previous} and {token}",
            )
        else:
            require(after_value or token in "+-", f"a value is missing before {token}")
        if token in "([":
            opened.append((token, call))
        elif token in OPENERS:
            matched = opened and opened.pop()[0] == OPENERS[token]
            require(matched, f"a {token} has no bracket to close")
        elif token == ",":
            require(
                opened and opened[-1][1],
                "a comma belongs only between a function's arguments; write decimals with a point",
            )
        require(len(opened) <= MAX_EXPRESSION_DEPTH, TOO_DEEP)
        after_value = is_value or token in OPENERS
    require(after_value, f"a value is missing after the last {tokens[-1]}")
    if opened:
        raise InputError(f"a {opened[-1][0]} is never closed")


def degree(node: ast.expr) -> int:
    """0 for a term made of numbers, labels and η; 1 if it is linear in wc and xc; else more."""
    match node:
        case ast.Constant() | ast.Name(id="y" | "yhat" | "eta"):
            return 0
        case ast.Name(id="wc" | "xc"):
            return 1
        case ast.UnaryOp(operand=operand):
            return degree(operand)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return max(degree(left), degree(right))
        case ast.BinOp(left, ast.Mult(), right):
            return degree(left) + degree(right)
        case ast.BinOp(left, ast.Div(), right):
            return degree(left) + 2 * degree(right)
        case ast.BinOp(left, ast.Pow(), right):
            return 2 * max(degree(left), degree(right))
        case ast.Call(args=arguments):
            return 2 * max(map(degree, arguments))
    return 2


@lru_cache
def is_standard(text: str, mistaken: bool, eta: float) -> bool:
    """Whether a rule does what the standard one does, after a mistake or after a correct guess.

    Trying values proves this only of a linear rule. Any other might differ where it was not tried.
    """
    try:
        rule = Expression(text, 1)
        return degree(rule.tree) <= 1 and all(
            rule({"wc": wc, "xc": xc, "y": y, "yhat": -y if mistaken else y, "eta": eta})
            == (wc + eta * y * xc if mistaken else wc)
            for y, (wc, xc) in product((-1.0, 1.0), PROBES)
        )
    except InputError:
        return False
