"""Pictures of neurons, layers and networks, drawn as SVG with no plotting library.

Each function returns a `Picture`, which shows itself in the lesson and in Jupyter. Arguments
count from 0, as Python does. Labels count from 1, as the maths does: h₁ is the first unit.

Every picture takes a `title`. The larger ones take a `zoom`, which enlarges them on a wide
screen. At a zoom of 1, two pictures fit side by side.
"""

from .bars import draw_bars, draw_probabilities
from .boundary import draw_boundary
from .canvas import Picture
from .curves import draw_activation, draw_curves
from .folding import draw_collapse
from .heat_maps import draw_heat_maps
from .matrix import draw_matrix
from .network import draw_network
from .neuron import draw_neuron
from .pixels import draw_pixels
from .units import draw_units

__all__ = [
    "Picture",
    "draw_activation",
    "draw_bars",
    "draw_boundary",
    "draw_collapse",
    "draw_curves",
    "draw_heat_maps",
    "draw_matrix",
    "draw_network",
    "draw_neuron",
    "draw_pixels",
    "draw_probabilities",
    "draw_units",
]
