"""A network in training: its neurons, its boundary, and its loss so far."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import clean_trace, softmax
from lesson_code.runs import Run

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.cues import hint
from .drawing.maps import Maps
from .drawing.noise import leaders
from .drawing.notation import count, number, percent, vector
from .drawing.outlines import circle, line
from .drawing.picture import Drawing, Picture
from .drawing.plot import Axis, Plot
from .drawing.regions import Points, Regions, ring
from .drawing.style import FOCUS, INK, MUTED
from .drawing.values import Examples, Floats, Handles, as_handles, as_rows, as_vector, largest

_MOST_PRESSABLE = 200
_TRAINING_PEN, _HELD_OUT_PEN = style.pen(INK, 2), style.pen(style.SERIES[2], 2, 1, "5 4")


class _Set(NamedTuple):
    """The examples that it trains on, or those held out."""

    name: str
    points: Points
    losses: Floats
    pen: str

    @property
    def score(self) -> str:
        return f"{self.points.right:,} of {len(self.points.X):,} right"


def draw_training(
    run: Run,
    X: Examples,
    labels: ArrayLike,
    *,
    held_out: tuple[Examples, ArrayLike] | None = None,
    at: ArrayLike | None = None,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a `training_run` on two inputs: each neuron's heat map, the boundary, and the loss.

    Held-out points are hollow. `at` is a point whose forward pass is shown. With
    `handles={"at": label}`, pressing a point chooses it, and pressing it again lets it go.

    >>> from lesson_code import random_network, training_run, xor_points
    >>> X, labels = xor_points(20)
    >>> run = training_run(random_network([2, 8, 2]), X, labels, learning_rate=1, steps=100)
    >>> draw_training(run, X, labels).text.split(". ")[:2]
    ['After 100 steps', 'Training: loss 0.03, 20 of 20 right']
    """
    if (held_out is None) != (run.held_out_losses is None):
        raise ValueError("Give held_out to both training_run and draw_training, or to neither.")
    control = as_handles(handles, "at").get("at")
    point = None if at is None else as_vector(at, "at")
    everything = np.vstack([as_rows(rows, "X") for rows in ([X, held_out[0]] if held_out else [X])])
    regions = Regions(run.network, everything)
    maps = Maps(run.network, everything, None, point, regions.classes)
    sets = [_Set("Training", Points(regions, X, labels), run.losses, _TRAINING_PEN)]
    if held_out and run.held_out_losses is not None:
        sets.append(
            _Set("Held out", Points(regions, *held_out), run.held_out_losses, _HELD_OUT_PEN)
        )
    heading = f"After {count(len(run.losses) - 1, 'step')}"
    if not math.isfinite(run.losses[-1]):
        heading = "The weights ran away"
    reading = "" if point is None else _reading(regions, point)

    def draw_plane(canvas: Canvas, left: float, side: float) -> None:
        plot = regions.draw(canvas, left, 20, side)
        chosen = () if point is None else tuple(point.tolist())
        canvas.place(_dots(tuple(s.points for s in sets), plot.x, plot.y, chosen, control), 0, 0)
        if point is not None:
            ring(plot, point)
            canvas.text(left + side / 2, 8, reading, FOCUS, room=side - 16, bold=True)
        elif control:
            hint(canvas, left + side / 2, 8, "Press a dot")

    def draw(canvas: Canvas) -> float:
        """The plane is beside the network on a wide screen, and above it on a narrow one."""
        if canvas.is_wide:
            side = 240.0
            left, scores, network = (
                canvas.right - side,
                Canvas(side),
                Canvas(canvas.room - side - 14),
            )
            draw_plane(canvas, left, side)
            bottom = side + 28 + _draw_losses(scores, heading, sets, 80)
            height = maps.draw(network, bottom)
            canvas.place(scores, left, side + 28)
            canvas.place(network, 0, max(bottom - height, 0) / 2)
            return max(bottom, height)
        side = min(canvas.room - 142, 210)
        scores, network = Canvas(canvas.room - side - 6), Canvas(canvas.width)
        draw_plane(canvas, canvas.left, side)
        _draw_losses(scores, heading, sets, side - 64)
        height = maps.draw(network, 226)
        canvas.place(scores, side + 10, 0)
        canvas.place(network, 0, side + 32)
        return side + 32 + height

    said = [heading, *(f"{s.name}: loss {number(s.losses[-1])}, {s.score}" for s in sets), reading]
    return Drawing(draw, ". ".join(filter(None, [*said, maps.describe()])), title, zoom)


def _reading(regions: Regions, point: Floats) -> str:
    """Where the point's pass ends."""
    p = softmax(clean_trace(regions.network, point)[-1].h)
    winners = leaders(p)
    answer = f"{regions.classes[winners[0]]}, {percent(p.max())}" if len(winners) == 1 else "a tie"
    return f"{vector(point.tolist())} gives {answer}"


@lru_cache(maxsize=4)  # as it plays, the dots are all that stays the same
def _dots(
    groups: tuple[Points, ...], x: Axis, y: Axis, chosen: tuple[float, ...], control: str | None
) -> Canvas:
    plot = Plot(Canvas(x.end), x, y)
    for k, points in enumerate(groups):
        points.draw(plot, 3.2, hollow=k > 0)
    if control:
        for i, row in enumerate(np.vstack([g.X for g in groups])[:_MOST_PRESSABLE].tolist()):
            target, is_chosen = circle(x.place(row[0]), y.place(row[1]), 8), tuple(row) == chosen
            press, label = {control: None if is_chosen else row}, f"The point {vector(row)}"
            plot.canvas.handle(f"point-{i}", label, target, press=press, chosen=is_chosen)
    return plot.canvas


def _draw_losses(canvas: Canvas, heading: str, sets: list[_Set], bottom: float) -> float:
    """The curves, down to `bottom`, and their key below. Returns the height."""
    # The axes grow in round steps, so that they mostly hold still while it plays.
    steps, losses = len(sets[0].losses) - 1, np.array([s.losses for s in sets])
    last, highest = max(100, math.ceil(steps / 100) * 100), min(math.ceil(largest(losses)), 3)
    plot = Plot(canvas, Axis(0, last, 14, canvas.right - 3), Axis(0, highest, bottom, 22))
    canvas.text(canvas.left, 8, heading, INK, "start", room=canvas.room - 14, bold=True)
    canvas.shape(f"M14 22V{bottom}H{canvas.right}", style.AXIS)
    canvas.text(9, 25, number(highest), MUTED, "end")
    canvas.text(9, bottom, "0", MUTED, "end")
    canvas.text(canvas.right, 25, "loss", MUTED, "end", halo=True)
    canvas.text(canvas.right, bottom + 10, f"step {last:,}", MUTED, "end")
    plot.dot(steps, sets[0].losses[-1], INK, 3)
    drawn, y = np.linspace(0, steps, min(steps + 1, 101)).round(), bottom + 28
    for examples in sets:
        plot.curve(drawn, examples.losses[drawn.astype(np.intp)], examples.pen)
        canvas.shape(line(canvas.left, y, canvas.left + 15, y), examples.pen)
        words = f"{examples.name} {number(examples.losses[-1])}"
        canvas.text(canvas.left + 21, y, words, INK, "start", room=112)
        if canvas.width >= 240:
            canvas.text(canvas.right, y, examples.score, MUTED, "end", room=96)
        else:
            y += 15
            canvas.text(canvas.left + 21, y, examples.score, MUTED, "start", room=112)
        y += 17
    return y - 7
