"""A whole network, and one input's pass through it."""

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network

from .arithmetic import draw_panel, panel_height
from .canvas import Canvas, Picture
from .scene import Scene
from .summary import draw_summary
from .values import Examples, as_network
from .wiring import draw_wiring, fits_wiring


@np.errstate(all="ignore")
def draw_network(
    network: Network | Layer,
    x: ArrayLike | None = None,
    *,
    focus: int | tuple[int, int] | None = None,
    step: int | None = None,
    data: Examples | None = None,
    probabilities: bool | None = None,
    title: str | None = None,
    zoom: float = 1.3,
) -> Picture:
    """Draw every weight and bias of a network and, given an input `x`, every z and h.

    Each neuron is a card, and each connection ends at its weight. A network too large for
    that is summarised, with a dot for each unit.

    - `focus` writes out one neuron's sum. It is `(layer, unit)`, or one number that counts
      through all the neurons. Both start at 0.
    - `step` shows only that many neurons' values, with the sum of the last. Step 0 is the
      input alone, and the step after the last neuron is softmax.
    - `data` is a table or dict of inputs. Units that are off on all of them are marked dead.
    - `probabilities` ends the pass with softmax. That is the default where the outputs are
      named classes with no activation.

    >>> from lesson_code import tiny_mlp
    >>> print(draw_network(tiny_mlp(), [1, 0.5], focus=(1, 0)).text.replace(". ", ".\\n"))
    A network of 2 layers and 9 parameters.
    x = (1, 0.5).
    Layer 1, ReLU, 2 to 2; z = (0.65, 0.4); h = (0.65, 0.4).
    Layer 2, 2 to 1; z = (0.62).
    z₁ = 0.4×0.65 + 0.9×0.4 + 0 = 0.62.
    ŷ = 0.62, as there is no activation.
    """
    scene = Scene(as_network(network), isinstance(network, Layer), probabilities)
    if x is not None:
        scene.run(x, step)
    elif step is not None:
        raise ValueError("To step through a network, give it an input x.")
    if data is not None:
        scene.mark_dead(data)
    if focus is not None:
        scene.choose(focus)

    canvas = Canvas(title)
    bottom = (draw_wiring if fits_wiring(scene) else draw_summary)(canvas, scene)
    description = scene.describe()
    if x is not None:
        height = max(panel_height(stage.layer.W.shape[1]) for stage in scene.stages)
        description += " " + draw_panel(canvas, bottom + 8, height, scene.working())
        bottom += 8 + height
    return canvas.picture(bottom + 2, description, zoom)
