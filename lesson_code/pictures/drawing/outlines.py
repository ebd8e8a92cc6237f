"""Outlines, as SVG path data. The commonest are cached, as a redraw seldom moves them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache


def line(x1: float, y1: float, x2: float, y2: float) -> str:
    """A straight line."""
    return f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"


def polyline(points: Iterable[Sequence[float]]) -> str:
    """Straight lines through the points, in order."""
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


@lru_cache(maxsize=512)
def link(x1: float, y1: float, x2: float, y2: float) -> str:
    """A gentle S from left to right."""
    bend = (x2 - x1) * 0.35
    return f"M{x1:.1f} {y1:.1f}C{x1 + bend:.1f} {y1:.1f} {x2 - bend:.1f} {y2:.1f} {x2:.1f} {y2:.1f}"


def arrow(x1: float, x2: float, y: float) -> str:
    """An arrow that points right."""
    return line(x1, y, x2, y) + "m-4-3.5 4 3.5-4 3.5"


@lru_cache(maxsize=512)
def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """A rectangle with round corners, from its top left corner."""
    r = round(min(radius, width / 2, height / 2), 1)
    across, down, arc = f"{abs(width - 2 * r):.1f}", f"{abs(height - 2 * r):.1f}", f"a{r} {r} 0 0 1"
    return (
        f"M{x + r:.1f} {y:.1f}h{across}{arc} {r} {r}v{down}{arc}-{r} {r}"
        f"h-{across}{arc}-{r}-{r}v-{down}{arc} {r}-{r}z"
    )


def circle(x: float, y: float, r: float) -> str:
    """A circle, from its centre."""
    return f"M{x - r:.1f} {y:.1f}a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0-{2 * r:g} 0z"


def cross(x: float, y: float, r: float) -> str:
    """A diagonal cross, from its centre."""
    return line(x - r, y - r, x + r, y + r) + line(x - r, y + r, x + r, y - r)


_CORNERS = (
    ((-0.9, -0.9), (-0.9, 0.9), (0.9, 0.9), (0.9, -0.9)),
    ((0, -1.3), (-1.2, 0.9), (1.2, 0.9)),
    ((0, -1.3), (-1.3, 0), (0, 1.3), (1.3, 0)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
    ((-1.3, -0.55), (-1.3, 0.55), (1.3, 0.55), (1.3, -0.55)),
    ((-0.55, -1.3), (-0.55, 1.3), (0.55, 1.3), (0.55, -1.3)),
)


def marker(kind: int, x: float, y: float, r: float) -> str:
    """The mark of one class: a circle for 0, then a square, a triangle and so on."""
    if kind == 0:
        return circle(x, y, r)
    corners = _CORNERS[(kind - 1) % len(_CORNERS)]
    return polyline((x + r * dx, y + r * dy) for dx, dy in corners) + "z"
