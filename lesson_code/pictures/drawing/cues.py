"""Handles with the marks that show them. All are the colour of the page's own sliders."""

from .canvas import Canvas, Drag, Press
from .outlines import box, circle
from .style import CHOSEN, PAPER, PRESSABLE, TOUCH, fill, pen

# A finger needs a target of 24 pixels or more.
_REACH = 17
PILL_WIDTH = 56
_ACROSS = "m-2.5-2.5-2.5 2.5 2.5 2.5m5-5 2.5 2.5-2.5 2.5"
_UPRIGHT = "m-2.5-2.5 2.5-2.5 2.5 2.5m-5 5 2.5 2.5 2.5-2.5"
_ANY_WAY = "m-4-2-2 2 2 2m8-4 2 2-2 2m-6-6 2-2 2 2m-4 8 2 2 2-2"


def grip(
    canvas: Canvas,
    x: float,
    y: float,
    name: str,
    label: str,
    drag: Drag,
    press: Press | None = None,
    outline: str | None = None,
) -> None:
    """A knob whose arrows show which way it drags. An `outline` widens what can be held."""
    across, upright = (any(rate[axis] for rate in drag.values()) for axis in (0, 1))
    arrows = _ANY_WAY if across and upright else _ACROSS if across else _UPRIGHT
    canvas.shape(circle(x, y, 13), fill(TOUCH, 0.18))
    canvas.shape(circle(x, y, 9), fill(TOUCH))
    canvas.shape(f"M{x:.1f} {y:.1f}{arrows}", pen(PAPER, 1.4))
    canvas.handle(name, label, outline or circle(x, y, _REACH), drag=drag, press=press)


def scrubber(
    canvas: Canvas, x: float, y: float, name: str, label: str, control: str, rate: float
) -> None:
    """A ring and two arrows round a number, which a drag to the right raises by `rate` a unit."""
    outline, arm = pill(x, y), PILL_WIDTH / 2 - 7.5
    canvas.shape(outline, PRESSABLE)
    arrows = f"M{x - arm:.1f} {y - 4:.1f}l-3 4 3 4M{x + arm:.1f} {y - 4:.1f}l3 4-3 4"
    canvas.shape(arrows, pen(TOUCH, 2))
    canvas.handle(name, label, outline, drag={control: (rate, 0)})


def pill(x: float, y: float) -> str:
    """The outline of a scrubber, from its centre."""
    return box(x - PILL_WIDTH / 2, y - 14, PILL_WIDTH, 28, 14)


def button(
    canvas: Canvas, outline: str, name: str, label: str, press: Press, chosen: bool = False
) -> None:
    """A ring round a part that can be pressed. The chosen one's is heavier."""
    canvas.shape(outline, CHOSEN if chosen else PRESSABLE)
    canvas.handle(name, label, outline, press=press, chosen=chosen)


def hint(canvas: Canvas, x: float, y: float, words: str) -> None:
    """A few words, centred on x, that say what can be touched."""
    canvas.text(x, y, words, TOUCH, bold=True)
