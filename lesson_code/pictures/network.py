"""A whole network, and one input's pass through it."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network

from .drawing.arithmetic import draw_panel, panel_height, spoken
from .drawing.canvas import Canvas
from .drawing.cues import hint
from .drawing.networks.cards import draw_cards, fits_cards
from .drawing.networks.flow import draw_flow, fits_flow
from .drawing.networks.scene import Scene
from .drawing.networks.summary import draw_summary
from .drawing.picture import Drawing, Picture
from .drawing.values import Examples, Handles, as_handles, control_names


@np.errstate(all="ignore")
def draw_network(
    network: Network | Layer,
    x: ArrayLike | None = None,
    *,
    focus: int | tuple[int, int] | None = None,
    step: int | None = None,
    data: Examples | None = None,
    probabilities: bool | None = None,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw every weight and bias of a network and, given an input `x`, every z and h.

    Each neuron is a card, and each connection ends at its weight. A network too large for
    that, or one with `handles`, shows only what each neuron gives.

    - `focus` writes out one neuron's sum. It is `(layer, unit)`, or one number that counts
      through all the neurons. Both start at 0.
    - `step` shows only that many neurons' values, with the sum of the last. Step 0 is the
      input alone, and the step after the last neuron is softmax.
    - `data` is a table or dict of inputs. Units that are off on all of them are marked dead.
    - `probabilities` ends the pass with softmax. That is the default where the outputs are
      named classes with no activation.
    - `handles={"focus": "unit"}` lets a press on any neuron set the control `picked("unit")`,
      whose value you pass as `focus`. With `"x"` and a label for each input, inputs can be dragged.

    >>> from lesson_code import tiny_mlp
    >>> print(draw_network(tiny_mlp(), [1, 0.5], focus=(1, 0)).text.replace(". ", ".\\n"))
    A network of 2 layers and 9 parameters.
    x = (1, 0.5).
    Layer 1, ReLU, 2 to 2; z = (0.65, 0.4); h = (0.65, 0.4).
    Layer 2, 2 to 1; z = (0.62).
    z₁ = 0.4×0.65 + 0.9×0.4 + 0 = 0.62.
    ŷ = 0.62, as there is no activation.
    """
    scene, controls = Scene(network, probabilities), as_handles(handles, "focus", "x")
    if x is not None:
        scene.run(x, step)
        scene.input_controls = control_names(controls, "x", len(scene.x))
    elif step is not None:
        raise ValueError("To step through a network, give it an input x.")
    if data is not None:
        scene.mark_dead(data)
    if "focus" in controls:
        scene.press = lambda place: {controls["focus"]: None if place == scene.focus else place}
    if focus is not None:
        # A neuron that was pressed may be gone, if the network has changed since.
        with suppress(*[ValueError, TypeError] if scene.press else []):
            scene.choose(focus)
    working = scene.working()

    def draw(canvas: Canvas) -> float:
        if not controls and fits_cards(canvas, scene):
            bottom = draw_cards(canvas, scene)
        else:
            bottom = (draw_flow if fits_flow(canvas, scene) else draw_summary)(canvas, scene)
        if working or scene.press:
            height = max(panel_height(canvas, stage.W.shape[1]) for stage in scene.stages)
            if scene.press and not scene.focus:
                last = draw_panel(canvas, bottom + 6, height, [(working or [[""]])[-1], [""]])
                hint(canvas, canvas.middle, last, "Press any neuron")
            else:
                draw_panel(canvas, bottom + 6, height, working)
            bottom += 6 + height
        return bottom + 2

    return Drawing(draw, f"{scene.describe()} {spoken(working)}".strip(), title, zoom)
