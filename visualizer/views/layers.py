"""What a view is made of. Places are in the data's coordinates, and sizes are in ems.

Any field marked Varying may hold a Value. Three readers draw these layers and no others:
render/placing.py for files, render/embedding.py for a user's axes and web/static/layers.js.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..data.dataset import Array
from ..story.geometry import Span, Window
from ..story.values import Varying

SHAPES: tuple[str, ...] = ("circle", "triangle", "square", "diamond", "down")  # of each class
SHAPES += ("wide", "left", "tall", "right", "star")
GREYS = tuple(f"grey{n}" for n in range(9))  # the inks of a picture, from blank to full
VOTES = tuple(f"vote{n}" for n in range(11))  # of weights, from most for class 0 to most for 1
CROSS, CROSS_INK, CROSS_WIDTH = 2.1, "ink", 0.13  # both sizes are in units of a test point's own


class Side(NamedTuple):
    """The area where a·x + b·y + c > 0 for every one of the `lines`, each given as (a, b, c)."""

    lines: Varying
    ink: str
    closed: int = 0  # so many of the last lines count as positive when a, b and c are all 0
    label: Varying = ""
    label_ink: str = "ink"
    edge: str = ""  # the ink of its edges. With no `ink`, they are all that is drawn
    edge_width: float = 0.16


class Line(NamedTuple):
    """The whole line a·x + b·y + c = 0."""

    line: Varying
    ink: str
    width: float = 0  # 0 is a hairline
    style: str = "solid"  # or dashed, or dotted
    label: Varying = ""
    bold: bool = False
    absent: Varying = None  # what to say when it is off-screen, and when a = b = 0
    avoided: Varying = True  # by labels


class Normal(NamedTuple):
    """An arrow from a line into its positive side: at `foot`, or wherever there is room."""

    line: Varying
    ink: str
    label: str
    length: float = 2.4
    foot: tuple[float, float] | None = None


class Region(NamedTuple):
    """A filled polygon."""

    x: Varying
    y: Varying
    ink: Varying


class Zone(NamedTuple):
    """An area with any number of pieces and holes. log/outline.py describes an outline."""

    outline: Varying
    window: Window
    ink: str


class Border(NamedTuple):
    """The edge of a Zone, apart from where that is only the edge of its window."""

    outline: Varying
    window: Window
    ink: str
    width: float
    dashed: bool = False


class Curve(NamedTuple):
    """A NaN is a gap. With `upto`, the curve is known in advance, and drawn as far as that x."""

    x: Varying
    y: Varying
    ink: Varying
    width: Varying = 0.13
    upto: Varying = None
    clock: Array | None = None  # what `upto` is compared with, if x does not rise


class Bars(NamedTuple):
    """Upright bars, narrower than their `spacing`. `upto` is as for a Curve."""

    x: Varying
    low: Varying
    high: Varying
    ink: Varying
    spacing: float = 1
    upto: Varying = None


class Histogram(NamedTuple):
    """The values of some rows. Its tallest bin fills the `lane`; its outline is always drawn."""

    values: Varying
    rows: Array
    edges: Array  # evenly spaced
    lane: Span
    label: int  # the class whose colours it has
    hollow: Varying = None  # for each sample, whether it is left unfilled; None leaves all


class Points(NamedTuple):
    """Samples, in their class's shape and colour. Of the `rows`, the first `arrived` are drawn."""

    x: Varying
    y: Varying
    classes: Varying
    rows: Varying
    size: Varying
    hollow: Varying = None  # for each sample, whether it is misclassified
    arrived: Varying = None
    moving: bool = False  # whether x varies. Points that stand still are much cheaper to draw
    test: bool = False  # whether they are test points, which stand on a cross


class Image(NamedTuple):
    """Values as a framed picture, row by row from the top left. Spare values are left out."""

    values: Varying
    shape: tuple[int, ...]  # rows and columns
    x: Span
    y: Span
    span: Varying  # the values that get the first and the last of the inks
    inks: tuple[str, ...]


class Marker(NamedTuple):
    at: Varying
    shape: Varying  # one of the SHAPES, or ring
    ink: Varying
    size: Varying
    hollow: Varying = False


class Arrow(NamedTuple):
    tail: Varying
    tip: Varying
    ink: Varying
    width: float = 0.14
    label: Varying = ""
    midway: bool = False  # whether the label belongs by the middle, rather than past the tip


class Label(NamedTuple):
    """Words at a place of their own. They are shortened to `room`, a share of the chart's width."""

    text: Varying
    at: Varying
    ink: Varying = "muted"
    align: float = 0  # 0 starts at the place, 0.5 is centred on it, 1 ends there
    shift: tuple[float, float] = (0, 0)  # to the right and upwards, for the middle of the text
    bold: bool = False
    room: float = 1
    height: float = 0  # of its type on the y axis, if it is to grow and shrink with a diagram


Layer = (
    Side
    | Line
    | Normal
    | Region
    | Zone
    | Border
    | Curve
    | Bars
    | Histogram
    | Points
    | Image
    | Marker
    | Arrow
    | Label
)


class Axis(NamedTuple):
    span: Varying
    label: Varying = ""
    ticks: str = "plain"  # or whole, percent, none, or powers: the places are exponents of 10


class Caption(NamedTuple):
    text: Varying
    ink: Varying = "ink"
    mono: bool = False


class Key(NamedTuple):
    """An entry of a legend."""

    symbol: str  # a marker's shape, or line, thick, dashes, band, hollow or cross
    ink: str
    text: str


class View(NamedTuple):
    """A chart under its heading and notes. With no axes, it is a passage of those words alone."""

    x: Axis | None = None
    y: Axis | None = None
    layers: Varying = None  # from the bottom up; lists may nest, and None is skipped
    heading: Varying = None  # a Caption on the left, and perhaps one on the right
    notes: Varying = None  # Captions, a line each
    legend: Sequence[Key] = ()
    boxed: bool = False  # framed on all four sides
    equal: bool = False  # one unit is as long across as up; a span widens to make it so
    leads: bool = False  # gets the largest share of a picture, and stays nearly square
    needs: tuple[float, float] = (21, 13)  # the least width and height
    widens: bool = True  # if not, an `equal` chart keeps its spans and gives up room instead
