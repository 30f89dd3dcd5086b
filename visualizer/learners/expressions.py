"""Update rules typed as arithmetic. web/static/expressions.js reads the same language."""

import ast
import math
import operator
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from ..errors import InputError, require
from ..vocabulary import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH

SCALARS = ("wc", "xc", "y", "yhat", "eta", "t")
VECTORS = ("w", "x")
PROBES = ((0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (2.0**-200, 0.0), (0.0, 2.0**-200))  # of wc and xc
INCOMPLETE = "the rule is not complete arithmetic"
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

    def __init__(self, text: str, components: int) -> None:
        from simpleeval import SimpleEval

        require(
            len(text) <= MAX_EXPRESSION_LENGTH,
            f"the rule is longer than {MAX_EXPRESSION_LENGTH} characters",
        )
        self.components = components
        tokens = TOKEN.findall(re.sub(r"\bMath\.(?=[a-z])", "", text.replace("−", "-")))
        require(tokens, "the rule is empty")
        source = " ".join(map(checked_token, tokens))
        require(", )" not in source and ", ]" not in source, INCOMPLETE)
        brackets = accumulate((token in "([") - (token in ")]") for token in tokens)
        require(max(brackets) <= MAX_EXPRESSION_DEPTH, TOO_DEEP)
        try:
            self.tree = ast.parse(source, mode="eval").body
        except SyntaxError:
            raise InputError(INCOMPLETE) from None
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
        """Refuse anything that is not a number made of the language's own parts."""
        require(depth <= MAX_EXPRESSION_DEPTH, TOO_DEEP)
        parts: list[ast.expr] = []
        match node:
            case ast.Constant():
                pass
            case ast.Name(id=name):
                require(name not in VECTORS, f"{name} is a vector: use {name}c or {name}[0]")
                require(name in SCALARS, f"{name} is a function: write {name}(…)")
            case ast.BinOp(left=left, right=right):
                parts = [left, right]
            case ast.UnaryOp(operand=operand):
                parts = [operand]
            case ast.Subscript(value=ast.Name(id="w" | "x"), slice=index):
                place = index.value if isinstance(index, ast.Constant) else None
                require(
                    isinstance(place, float) and place in range(self.components),
                    f"an index must be a whole number from 0 to {self.components - 1}",
                )
                node.slice = ast.Constant(int(float(str(place))))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
                vector = [isinstance(a, ast.Name) and a.id in VECTORS for a in arguments]
                kinds = "".join("v" if is_vector else "n" for is_vector in vector)
                require(re.fullmatch(FUNCTIONS[name][0], kinds), f"wrong arguments for {name}")
                parts = [] if any(vector) else arguments
            case _:
                raise InputError(INCOMPLETE)
        for part in parts:
            self.check(part, depth + 1)


def checked_token(token: str) -> str:
    if re.match(r"\.?[0-9]", token):
        require(math.isfinite(float(token)), f"the number {token} is too large")
        return repr(float(token))  # floats only: whole numbers could grow without end
    if re.match(r"[A-Za-z_]", token):
        require(token in (*SCALARS, *VECTORS, *FUNCTIONS), f"unknown name {token}")
    else:
        require(token == "**" or token in "+-*/()[],", f"unexpected character {token}")
    return token
