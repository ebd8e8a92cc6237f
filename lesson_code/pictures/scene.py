"""What a picture of a forward pass shows, worked out before anything is drawn."""

from dataclasses import dataclass, field
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network, dead_units, identity, softmax

from .arithmetic import Statement, activated, softmax_share, weighted_sum
from .notation import count, listed, named, number, percent, unit, vector
from .values import Examples, as_index, as_rows, as_vector, is_off, name_of


@dataclass
class Stage:
    """One layer's part in the pass. `z` and `h` hold only the neurons reached so far."""

    layer: Layer
    index: int
    is_last: bool
    symbols: list[str]
    inputs: list[float] = field(default_factory=list)
    z: list[float] = field(default_factory=list)
    h: list[float] = field(default_factory=list)
    off: list[int] = field(default_factory=list)
    dead: list[int] = field(default_factory=list)
    focus: int | None = None

    @property
    def heading(self) -> str:
        activation = self.layer.activation
        return f"layer {self.index + 1}" + (
            "" if activation is identity else f", {name_of(activation)}"
        )

    def describe(self) -> str:
        outputs, inputs = self.layer.W.shape
        parts = [f"L{self.heading[1:]}, {inputs} to {outputs}"]
        if self.z:
            parts.append(f"z = {vector(self.z)}")
            if self.layer.activation is not identity:
                parts.append(f"{self.symbols[0][0]} = {vector(self.h)}")
        elif not self.inputs:
            parts.append(f"b = {vector(self.layer.b.tolist())}")
            if self.layer.W.size <= 64:
                parts.insert(1, f"W = {listed(self.layer.W.tolist(), vector)}")
        if self.dead:
            parts.append(f"dead on the data: {listed([self.symbols[i] for i in self.dead])}")
        return "; ".join(parts) + "."


class Scene:
    """A network, and as much of one input's pass through it as has been revealed."""

    def __init__(self, network: Network, is_lone_layer: bool, probabilities: bool | None) -> None:
        self.network = network
        self.stages = []
        for i, layer in enumerate(network.layers):
            is_last = i == len(network.layers) - 1
            letter = "ŷ" if is_last and not is_lone_layer else "h"
            symbols = [letter] if letter == "ŷ" and len(layer.b) == 1 else None
            self.stages.append(Stage(layer, i, is_last, named(symbols, len(layer.b), letter)))
        last = self.stages[-1]
        self.input_names = named(network.inputs, network.layers[0].W.shape[1], "x")
        self.output_names = named(network.outputs or last.symbols, len(last.symbols), "")
        if probabilities is None:
            has_classes = network.outputs is not None and len(last.symbols) > 1
            probabilities = has_classes and last.layer.activation is identity
        self.ends_in_softmax = probabilities
        self.x: list[float] = []
        self.p: list[float] = []

    def run(self, x: ArrayLike, step: int | None) -> None:
        """Pass x through the first `step` neurons, and put the focus on the last of them."""
        given = as_vector(x, "x")
        self.x = inputs = given.tolist()
        if step is not None and index(step) < 0:
            raise ValueError(f"step counts the neurons worked out, so it can't be {step}.")
        left = self.network.n_parameters if step is None else step
        for stage, (z, h) in zip(self.stages, self.network.trace(given), strict=True):
            stage.inputs = inputs
            stage.z, stage.h = z[: max(left, 0)].tolist(), h[: max(left, 0)].tolist()
            off = is_off(stage.layer.activation, z, h)
            stage.off = np.flatnonzero(off[: len(stage.h)]).tolist()
            if step is not None and 0 < left <= len(z):
                stage.focus = left - 1
            inputs, left = h.tolist(), left - len(z)
        if self.ends_in_softmax and left > 0:
            usable = np.isfinite(np.max(inputs))
            self.p = softmax(inputs).tolist() if usable else [np.nan] * len(inputs)

    def mark_dead(self, data: Examples) -> None:
        """Find the hidden units that are off on all the data."""
        dead = dead_units(self.network, as_rows(data, "data"))
        for stage, units in zip(self.stages, dead, strict=False):
            stage.dead = units

    def choose(self, focus: int | tuple[int, int]) -> None:
        """Put the focus on (layer, unit), or on a neuron counted through all the layers."""
        if not isinstance(focus, tuple | list):
            places = [(s.index, i) for s in self.stages for i in range(len(s.symbols))]
            focus = places[as_index(focus, len(places), "focus")]
        chosen = self.stages[as_index(focus[0], len(self.stages), "The layer in focus")]
        for stage in self.stages:
            stage.focus = None
        chosen.focus = as_index(focus[1], len(chosen.symbols), "The unit in focus")

    @property
    def winner(self) -> int | None:
        """The class with the highest probability, unless there is a tie."""
        best = [k for k, share in enumerate(self.p) if share >= max(self.p)]
        return best[0] if len(best) == 1 else None

    def is_chosen(self, stage: Stage, i: int) -> bool:
        """Whether this is the neuron in focus or, with none in focus, the winning class."""
        if any(other.focus is not None for other in self.stages):
            return stage.focus == i
        return stage.is_last and self.winner == i

    def working(self) -> list[Statement]:
        """The arithmetic of the neuron in focus, or else how the pass stands."""
        last = self.stages[-1]
        for stage in self.stages:
            i, layer = stage.focus, stage.layer
            if i is not None and i < len(stage.z):
                z = stage.z[i]
                total = weighted_sum(unit("z", i), layer.W[i].tolist(), stage.inputs, layer.b[i], z)
                if stage is last and self.ends_in_softmax and layer.activation is identity:
                    return [total, [f"This is the logit for {self.output_names[i]}."]]
                return [total, activated(stage.symbols[i], layer.activation, z, stage.h[i])]
        if (k := self.winner) is not None:
            share = f"{self.output_names[k]} the largest share, {percent(self.p[k])}"
            return [softmax_share(last.h, k), [f"Softmax gives {share}."]]
        if self.p:
            tied = np.isfinite(self.p).all()
            return [["The largest logits tie." if tied else "Softmax needs finite logits."]]
        if len(last.h) == len(last.symbols):
            output = vector(last.h) if len(last.h) > 1 else number(last.h[0])
            return [[f"The output is {last.symbols[0][0]} = {output}."]]
        return [[f"The input is x = {vector(self.x)}."]]

    def describe(self) -> str:
        """The text alternative."""
        parameters = count(self.network.n_parameters, "parameter")
        parts = [f"A network of {count(len(self.stages), 'layer')} and {parameters}."]
        if self.x:
            parts.append(f"x = {vector(self.x)}.")
        parts += [stage.describe() for stage in self.stages]
        if self.p:
            shares = list(zip(self.output_names, self.p, strict=True))
            parts.append(f"Probabilities: {listed(shares, lambda s: f'{s[0]} {percent(s[1])}')}.")
        return " ".join(parts)
