"""Gradient descent on one number, as a ball that steps down the curve of the loss."""

from collections.abc import Callable
from operator import index

import numpy as np

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import grip
from .drawing.notation import number
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot, as_range, extent
from .drawing.style import BODY, FOCUS, INK, MUTED
from .drawing.values import Handles, as_handles

_SAMPLES = 51
_NUDGE = 1e-6


def draw_descent(
    loss: Callable[[float], float],
    start: float,
    *,
    learning_rate: float,
    steps: int = 1,
    limits: tuple[float, float] = (-3, 3),
    name: str = "w",
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a loss that depends on one number, and steps of gradient descent from `start`.

    `name` is what the number is called. With `handles={"start": label}`, it can be dragged.

    >>> picture = draw_descent(lambda w: w**2, 2, learning_rate=0.25)
    >>> print(picture.text.replace(". ", ".\\n"))
    Step 1: the slope at w = 2 is 4.
    The new w is 2 − 0.25 × 4 ≈ 1.
    The loss goes from 4 to 1.
    """
    if index(steps) < 0:
        raise ValueError(f"steps counts the steps taken, so it can't be {steps}.")
    control, (low, high) = as_handles(handles, "start").get("start"), as_range(limits, "limits")
    across = np.linspace(low, high, _SAMPLES)
    curve = np.array([loss(w) for w in across.tolist()], dtype=float)
    path, losses, slope = [float(start)], [float(loss(start))], 0.0
    for taken in range(max(steps, 1)):
        # Nudging downwards gives a ReLU's corner the slope of its flat side, as training does.
        slope = round((losses[-1] - float(loss(path[-1] - _NUDGE))) / _NUDGE, 5)
        if taken < steps:
            path.append(path[-1] - learning_rate * slope)
            losses.append(float(loss(path[-1])))
    last = max(steps - 1, 0)
    w, written = path[last], f"({number(slope)})" if slope < 0 else number(slope)
    opening = f"Step {steps}: the" if steps else "The"
    lines = [f"{opening} slope at {name} = {number(w)} is {number(slope)}."]
    if steps:
        step = f"{number(w)} − {number(learning_rate)} × {written} {'≈' if slope else '='}"
        lines.append(f"The new {name} is {step} {number(path[-1])}.")
        before, after = (f"{value:.4g}".replace("-", "−") for value in losses[-2:])
        change = (
            f"stays at {after}" if losses[-2] == losses[-1] else f"goes from {before} to {after}"
        )
        lines.append(f"The loss {change}.")

    def draw(canvas: Canvas) -> float:
        x = Axis(low, high, canvas.left + 42, canvas.right - 14)
        plot = Plot(canvas, x, Axis(*extent(curve, 0.2), 210, 22))
        plot.grid(4)
        canvas.text(canvas.left, 8, "↑ loss", MUTED, "start")
        canvas.label(canvas.right, 238, f"{name} →", 120, MUTED, "end")
        plot.curve(across, curve, style.pen(style.POSITIVE, 2.6))
        reach = np.array([-1, 1]) * (high - low) / 9
        beside = np.clip(w + reach, low, high)
        plot.curve(beside, losses[last] + slope * (beside - w), style.pen(INK, 1.4, 0.8, "5 4"))
        canvas.layer()
        for k, (place, height) in enumerate(zip(path, losses, strict=True)):
            plot.dot(place, height, FOCUS, 7 if k == steps else 3.5)
        canvas.shape(box(canvas.left, 250, canvas.room, 74, 8), style.CARD)
        for row, words in enumerate(lines):
            canvas.text(canvas.middle, 266 + 21 * row, words, room=canvas.room - 12, size=BODY)
        canvas.layer()
        if control and x.holds(start) and plot.y.holds(losses[0]):
            spot = x.place(path[0]), plot.y.place(losses[0])
            grip(canvas, *spot, "start", f"Where {name} starts", {control: (x.rate, 0.0)})
        return 326

    return Drawing(draw, " ".join(lines), title, zoom)
