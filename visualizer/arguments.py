"""The type of every parameter of the Python API. Ranges are checked where the values are used."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import wraps
from inspect import signature
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .errors import InputError, is_switch
from .log.run import TrainingLog
from .render.typefaces import typesetting
from .story.translation import speaking

P = ParamSpec("P")
T = TypeVar("T")
Test = Callable[[Any], bool]


class Kind(NamedTuple):
    wanted: str
    fits: Test


def of(*types: type) -> Test:
    return lambda value: isinstance(value, types) and not isinstance(value, bool)


def either(*tests: Test) -> Test:
    return lambda value: any(test(value) for test in tests)


def list_of(test: Test) -> Test:
    """Also a tuple, an array or a DataFrame's columns."""

    def fits(value: Any) -> bool:
        ordered = isinstance(value, Collection) and not isinstance(
            value, str | bytes | set | Mapping
        )
        flat = ordered and getattr(value, "ndim", 1) == 1
        return flat and all(map(test, value))

    return fits


def pair_of(test: Test) -> Test:
    return lambda value: (
        isinstance(value, tuple | list) and len(value) == 2 and all(map(test, value))
    )


def is_path(value: Any) -> bool:
    name = fspath(value) if isinstance(value, PathLike) else value
    return isinstance(name, str) and "\0" not in name


def is_axes(value: Any) -> bool:
    from matplotlib.axes import Axes

    return isinstance(value, Axes)


def is_array(value: Any) -> bool:
    return hasattr(value, "__array__") or (
        isinstance(value, Sequence) and not isinstance(value, str)
    )


def is_label(value: Any) -> bool:
    return isinstance(value, str) or not isinstance(value, Collection)


TEXT = Kind("text", of(str))
NUMBER = Kind("a number", of(Real))
WHOLE = Kind("a whole number", of(Integral))
SWITCH = Kind("True or False", is_switch)
RULE = Kind("an expression or a function", either(of(str), callable))
NAMES = Kind('a list such as ["a", "b"]', either(of(str), list_of(is_label)))
NAME_OR_NUMBER = Kind("a name or a number", of(str, Integral))
RIVAL = of(Mapping, TrainingLog)

SETTINGS = {
    **dict.fromkeys(("order", "tie", "learner"), TEXT),
    **dict.fromkeys(("epochs", "seed", "hidden"), WHOLE),
    **dict.fromkeys(("bias", "standardize"), SWITCH),
    **dict.fromkeys(("on_mistake", "on_correct"), RULE),
    "eta": NUMBER,
    "lift": Kind('"poly2", "x1*x2" or a list of such', either(of(str), list_of(of(str)))),
    "init": Kind('"random", "zero" or a list of numbers', either(of(str), list_of(of(Real)))),
}
SOURCE_OPTIONS = {
    **SETTINGS,
    **dict.fromkeys(("margin", "noise", "holdout"), NUMBER),
    **dict.fromkeys(("header", "no_header", "no_bias"), SWITCH),
    **dict.fromkeys(("delimiter", "decimal"), TEXT),
    **dict.fromkeys(("features", "classes"), NAMES),
    "label": NAME_OR_NUMBER,
    "sheet": TEXT,
    "weights": Kind("a file's path", is_path),
    "test": Kind("a file's path or a pair (X, y)", either(is_path, pair_of(is_array))),
    "shape": Kind("a pair such as (8, 8)", pair_of(of(Integral))),
    "points": WHOLE,
    "truth": Kind("a pair such as (1, 0.5)", list_of(of(Real))),
}
KINDS = {
    **SOURCE_OPTIONS,
    **dict.fromkeys(("name", "title", "pace", "theme"), TEXT),
    **dict.fromkeys(("step", "tween"), WHOLE),
    **dict.fromkeys(("X", "y", "history"), Kind("an array or a list", is_array)),
    "start": Kind("weights, a model or a function", lambda value: not isinstance(value, str)),
    "log": Kind("a log from visualizer.train or visualizer.load", of(TrainingLog)),
    "source": Kind("a preset's name or a file's path", is_path),
    "lang": Kind('"pt" or the path of a .po file', is_path),
    "font": Kind("a font file's path", is_path),
    "path": Kind("a file's path", is_path),
    "view": Kind('names such as "boundary,accuracy"', either(of(str), list_of(of(str)))),
    "show": Kind('names such as "margin,trail"', either(of(str), list_of(of(str)))),
    "vs": Kind(
        'changes such as {"eta": 1}, a log, or a list of these',
        either(RIVAL, lambda value: of(list, tuple)(value) and all(map(RIVAL, value))),
    ),
    "steps": Kind("a pair such as (1, 20)", pair_of(of(Integral, type(None)))),
    "size": Kind('a pair such as (960, 540), or "8cmx6cm"', either(of(str), pair_of(of(Integral)))),
    "hide": Kind('names such as "title,legend"', either(of(str), list_of(of(str)))),
    **dict.fromkeys(("xlim", "ylim"), Kind("a pair such as (-5, 5)", pair_of(of(Real)))),
    "duration": NUMBER,
    "copies": WHOLE,
    "students": Kind("a file's path or a list of names", either(is_path, list_of(of(str)))),
    "updates": Kind("a number or a pair such as (4, 7)", either(WHOLE.fits, pair_of(WHOLE.fits))),
    "paper": TEXT,
    "force": SWITCH,
    "fps": NUMBER,
    "once": SWITCH,
    "before": SWITCH,
    "ax": Kind("matplotlib axes", is_axes),
}


def check(name: str, value: object) -> None:
    if not KINDS[name].fits(value):
        got = " ".join(repr(value).split())
        raise InputError(f"`{name}` must be {KINDS[name].wanted}; got {got:.40}")


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """None passes where it is the default, and in **options, where it leaves an option out."""
    form = signature(function)

    @wraps(function)
    def checking(*args: P.args, **kwargs: P.kwargs) -> T:
        given = form.bind(*args, **kwargs).arguments
        given.pop("self", None)
        for name, value in given.pop("options", {}).items():
            if name not in SOURCE_OPTIONS:
                raise InputError(f"there is no option `{name}`")
            if value is not None:
                check(name, value)
        for name, value in given.items():
            if value is not None or form.parameters[name].default is not None:
                check(name, value)
        return function(*args, **kwargs)

    return checking


def localized(function: Callable[P, T]) -> Callable[P, T]:
    """The function's `lang` and `font` hold for all that it does, and for no other thread."""

    @wraps(function)
    def localizing(*args: P.args, **kwargs: P.kwargs) -> T:
        named: dict[str, Any] = kwargs
        with speaking(named.get("lang")), typesetting(named.get("font")):
            return function(*args, **kwargs)

    return localizing
