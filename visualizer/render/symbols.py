"""The outlines of the classes' markers, in marker sizes from their centres, with y downwards."""

from math import cos, pi, sin

Corners = tuple[tuple[float, float], ...]


def turned(corners: Corners) -> Corners:
    """A quarter turn clockwise."""
    return tuple((-y, x) for x, y in corners)


UP = ((0.0, -0.72), (0.6, 0.35), (-0.6, 0.35))
WIDE = ((-0.62, -0.3), (0.62, -0.3), (0.62, 0.3), (-0.62, 0.3))
POLYGONS: dict[str, Corners] = {
    "triangle": UP,
    "right": turned(UP),
    "down": turned(turned(UP)),
    "left": turned(turned(turned(UP))),
    "square": ((-0.44, -0.44), (0.44, -0.44), (0.44, 0.44), (-0.44, 0.44)),
    "diamond": ((0.0, -0.62), (0.62, 0.0), (0.0, 0.62), (-0.62, 0.0)),
    "wide": WIDE,
    "tall": turned(WIDE),
    "star": tuple(
        (reach * sin(n * pi / 5), -reach * cos(n * pi / 5))
        for n, reach in enumerate((0.72, 0.36) * 5)
    ),
}
# From the centre to the nearest edge, which says how much a rim takes from a hollow marker.
INRADIUS = dict.fromkeys(POLYGONS, 0.35) | {"circle": 0.5, "square": 0.44, "diamond": 0.44}
