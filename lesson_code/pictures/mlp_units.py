"""The hidden units of one of a language model's MLPs."""

from typing import TYPE_CHECKING

import numpy as np

from lesson_code import Network

from .drawing.canvas import Canvas
from .drawing.notation import listed, number
from .drawing.notation import unit as symbol
from .drawing.outlines import box
from .drawing.picture import Drawing, Picture
from .drawing.raster import heat
from .drawing.style import BORDER, CHOSEN, PRESSABLE, TOUCH
from .drawing.tokens import as_reading, draw_chips, spellings
from .drawing.values import Handles, as_handles, as_index, largest

if TYPE_CHECKING:
    from lesson_code.language import Reading

_COLUMNS, _TALLEST_SQUARE = 32, 10.5


def draw_mlp_units(
    reading: "Reading",
    block: int = 0,
    unit: int = 0,
    *,
    handles: Handles | None = None,
    title: str | None = None,
) -> Picture:
    """Every hidden unit of one block's MLP at the last token, from `model.read(text)`.

    Below them is the output of `unit` at each token.
    `handles={"unit": label}` lets a press choose it.
    """
    names, control = spellings(as_reading(reading)), as_handles(handles, "unit").get("unit")
    block = as_index(block, len(reading.steps), "block")
    mlp = reading.model.blocks[block].mlp
    if not isinstance(mlp, Network):
        raise TypeError("This block's MLP has been replaced, so its units can't be drawn.")
    H = mlp.layers[0](reading.steps[block].mlp_input).astype(float)
    h, unit = H[-1], as_index(unit, H.shape[1], "unit")
    rows = -(-len(h) // _COLUMNS)
    image = heat(np.pad(h, (0, rows * _COLUMNS - len(h))).reshape(rows, -1), min(largest(h), 2.5))
    along = H[:, unit].round(2).tolist()

    def draw(canvas: Canvas) -> float:
        canvas.heading(0, f"{len(h)} units, at {names[-1]}")
        across = canvas.room / _COLUMNS
        down = min(across, _TALLEST_SQUARE)
        whole = box(canvas.left, 22, canvas.room, rows * down)
        canvas.image(canvas.left, 22, canvas.room, rows * down, image)
        canvas.shape(whole, PRESSABLE if control else BORDER)
        row, column = divmod(unit, _COLUMNS)
        canvas.shape(
            box(canvas.left + column * across - 1, 21 + row * down, across + 2, down + 2, 2), CHOSEN
        )
        if control:
            canvas.text(canvas.right, 8, "Press a unit", TOUCH, "end", bold=True)
            label = f"Units of block {block + 1}: {symbol('h', unit)} is {number(along[-1])}"
            canvas.handle("units", label, whole, grid={control: (_COLUMNS, rows, len(h))})
        top = 28 + rows * down
        canvas.heading(top, f"{symbol('h', unit)} at each token")
        notes = [number(value) for value in along]
        return draw_chips(
            canvas, top + 20, names, values=along, notes=notes, most_lines=1 + canvas.is_wide
        )

    strongest = listed([f"{symbol('h', int(i))} {number(h[i])}" for i in np.argsort(-h)[:3]])
    text = (
        f"Block {block + 1} at {names[-1]}: {int((h > 0).sum())} of {len(h)} units are above 0. "
        f"Strongest: {strongest}. Chosen: {symbol('h', unit)} {number(along[-1])}."
    )
    return Drawing(draw, text, title)
