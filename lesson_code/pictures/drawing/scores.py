"""The two charts of `draw_scores`: one for classes, and one for numbers."""

from typing import NamedTuple

import numpy as np

from . import style
from .canvas import Canvas, text_width
from .cues import button
from .notation import exact, listed, percent
from .outlines import box, circle, line
from .picture import Drawing, Picture
from .plot import Axis, Plot, extent
from .style import INK, MUTED, POSITIVE
from .values import Floats

_MOST_DOTS, _MOST_PRESSED = 400, 100


class Choice(NamedTuple):
    """The examples' places, worst first, their numbers, and the one that a control has chosen."""

    order: np.ndarray
    numbers: np.ndarray
    chosen: int | None
    control: str | None

    def press(self, place: int) -> dict[str, int]:
        return {str(self.control): int(place)}


def confusion_matrix(
    true: np.ndarray, said: np.ndarray, names: list[str], choice: Choice
) -> Picture:
    """A row for each true class, and a column for each answer."""
    n, squares = len(names), true * len(names) + said
    counts = np.bincount(squares, minlength=n * n).reshape(n, n)
    right, commonest = int(counts.trace()), int(counts.sum(axis=1).argmax())
    score = f"{right:,} of {len(true):,} right, {percent(right / len(true))}"
    guess = f"Always saying {names[commonest][:16]} gets {percent(np.mean(true == commonest))}"

    def draw(canvas: Canvas) -> float:
        _draw_score(canvas, score, guess)
        margin = min(max(map(text_width, names)) + 10, 84) + (n > 4) * 14 if n <= 20 else 0
        left, top = canvas.left + max(margin, 36), 72
        across, down = min((canvas.right - left) / n, 110), min(max(90 / n, 26), 260 / n)
        canvas.text(left + across * n / 2, 47, "the network says", MUTED)
        canvas.text(canvas.left, 63, "truly", MUTED, "start")
        for i, name in enumerate(names * (n <= 20)):
            # Where names won't fit across the top, numbers stand for them.
            is_numbered = n > 4 and max(map(text_width, names)) > across
            above, beside = (f"{i + 1}", f"{i + 1} {name}") if is_numbered else (name, name)
            canvas.label(left + across * (i + 0.5), 63, above, across - 2, INK)
            canvas.label(canvas.left, top + down * (i + 0.5), beside, left - 10, INK, "start")
        canvas.shape(box(left, top, across * n, down * n, 4), style.CARD)
        for i, j in np.argwhere(counts).tolist():
            x, y, gap = left + across * j, top + down * i, min(down / 14, 2)
            outline = box(x + gap, y + gap, across - 2 * gap, down - 2 * gap, 2 * gap)
            canvas.shape(outline, style.glow(counts[i, j] * (1 if i == j else -1), counts.max()))
            if n <= 20:
                canvas.text(x + across / 2, y + down / 2, f"{counts[i, j]}", room=across - 4)
            if choice.control and n <= 10:
                places = choice.order[squares[choice.order] == i * n + j]
                at = np.flatnonzero(places == choice.chosen)  # a second press gives the next one
                press = choice.press(places[(at[0] + 1) % len(places) if at.size else 0])
                label = f"{counts[i, j]} {names[i]} taken for {names[j]}"
                button(canvas, outline, f"square-{i}-{j}", label, press, chosen=bool(at.size))
        return top + down * n + 2

    slips = [
        f"{counts[i, j]} {names[i]} taken for {names[j]}" for i, j in np.argwhere(counts) if i != j
    ]
    return Drawing(draw, f"{score}. {guess}. Mistakes: {listed(slips) or 'none'}.")


def error_plot(true: Floats, said: Floats, choice: Choice) -> Picture:
    """Each answer against the truth. A perfect network puts every dot on the diagonal."""
    score = f"Misses by {exact(abs(said - true).mean(), 3)} on average"
    guess = f"Always saying the mean misses by {exact(abs(true - true.mean()).mean(), 3)}"
    spaced = np.linspace(0, len(true) - 1, min(len(true), _MOST_DOTS)).astype(int)
    shown = choice.order[spaced].tolist()

    def draw(canvas: Canvas) -> float:
        _draw_score(canvas, score, guess)
        low, high = extent([true, said], 0.05)
        plot = Plot(canvas, Axis(low, high, 44, canvas.right - 8), Axis(low, high, 200, 58))
        plot.grid(rows=4)
        canvas.text(canvas.left, 47, "the network says", MUTED, "start")
        canvas.text(canvas.right, 228, "truly", MUTED, "end")
        if len(shown) < len(true):
            canvas.text(canvas.left, 228, f"{len(shown)} of {len(true):,} rows", MUTED, "start")
        canvas.shape(line(plot.x.start, 200, plot.x.end, 58), style.pen(INK, 1, 0.6, "4 4"))
        for i in shown:
            canvas.shape(
                circle(plot.x.place(true[i]), plot.y.place(said[i]), 3), style.fill(POSITIVE, 0.6)
            )
        for i in shown[:_MOST_PRESSED][::-1] * bool(choice.control):
            outline = circle(plot.x.place(true[i]), plot.y.place(said[i]), 12)
            label = f"Row {choice.numbers[i]}"
            canvas.handle(
                f"dot-{i}", label, outline, press=choice.press(i), chosen=i == choice.chosen
            )
        if (i := choice.chosen) is not None:
            canvas.shape(circle(plot.x.place(true[i]), plot.y.place(said[i]), 7), style.CHOSEN)
        return 236

    return Drawing(draw, f"{score}. {guess}.")


def _draw_score(canvas: Canvas, score: str, guess: str) -> None:
    canvas.text(canvas.left, 9, score, INK, "start", size=style.TITLE, bold=True)
    canvas.text(canvas.left, 27, guess, MUTED, "start")
