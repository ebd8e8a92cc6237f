"""Pictures of neurons, layers and networks, drawn as SVG with no plotting library.

Each function returns a `Picture`, which shows itself in the lesson and in Jupyter. Arguments
count from 0, as Python does. Labels count from 1, as the maths does: h₁ is the first unit.

A picture lays itself out for the width that it has. Every one takes a `title`. The larger ones
take a `zoom`, which enlarges their type on a wide screen. Many take `handles`, a dict that says
which of the cell's controls each part sets when it is pressed or dragged.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .drawing.picture import Picture, side_by_side

if TYPE_CHECKING:
    from .activation import draw_activation
    from .arrays import draw_arrays
    from .attention import draw_attention
    from .bars import draw_bars
    from .bending import draw_bending
    from .boundary import draw_boundary
    from .collapse import draw_collapse
    from .curves import draw_curves
    from .descent import draw_descent
    from .embeddings import draw_embeddings
    from .fruit import draw_fruit
    from .heat_maps import draw_heat_maps
    from .matrix import draw_matrix
    from .mlp_units import draw_mlp_units
    from .network import draw_network
    from .neuron import draw_neuron
    from .neuron_map import draw_neuron_map
    from .next_tokens import draw_next_tokens
    from .pixels import draw_pixels
    from .probabilities import draw_probabilities
    from .reader import draw_reader
    from .scaling import draw_scaling
    from .scores import draw_scores
    from .softmax import draw_softmax
    from .training import draw_training
    from .units import draw_units

__all__ = [
    "Picture",
    "draw_activation",
    "draw_arrays",
    "draw_attention",
    "draw_bars",
    "draw_bending",
    "draw_boundary",
    "draw_collapse",
    "draw_curves",
    "draw_descent",
    "draw_embeddings",
    "draw_fruit",
    "draw_heat_maps",
    "draw_matrix",
    "draw_mlp_units",
    "draw_network",
    "draw_neuron",
    "draw_neuron_map",
    "draw_next_tokens",
    "draw_pixels",
    "draw_probabilities",
    "draw_reader",
    "draw_scaling",
    "draw_scores",
    "draw_softmax",
    "draw_training",
    "draw_units",
    "side_by_side",
]


def __getattr__(name: str) -> Any:
    """The picture `draw_thing` is in `thing.py`, which is loaded only when it is asked for."""
    module = f"{__name__}.{name.removeprefix('draw_')}"
    if not name.startswith("draw_") or not find_spec(module):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return __all__
