"""What a picture of a forward pass shows, worked out before anything is drawn."""

from collections.abc import Callable
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Layer, Network, clean_trace, dead_units, identity, softmax

from ..arithmetic import Statement, activated, softmax_share, weighted_sum
from ..canvas import Canvas, Press
from ..cues import button
from ..noise import leaders
from ..notation import count, listed, named, number, percent, unit, vector
from ..style import BORDER, CHOSEN, DEAD
from ..values import (
    Examples,
    as_index,
    as_network,
    as_rows,
    as_vector,
    layer_heading,
    unit_names,
)

# A layer and a unit of it, both counted from 0.
Place = tuple[int, int]


class Stage:
    """One layer's part in the pass. `z` and `h` hold only the neurons reached so far."""

    def __init__(self, model: Network | Layer, index: int) -> None:
        layers = as_network(model).layers
        layer = layers[index]
        self.W, self.b, self.activation = layer.W.copy(), layer.b.tolist(), layer.activation
        self.index, self.is_last = index, index == len(layers) - 1
        self.heading, self.symbols = layer_heading(index, layer), unit_names(model, index)
        self.inputs: list[float] = []
        self.z: list[float] = []
        self.h: list[float] = []
        self.off: list[int] = []
        self.dead: list[int] = []

    def describe(self) -> str:
        outputs, inputs = self.W.shape
        parts = [f"L{self.heading[1:]}, {inputs} to {outputs}"]
        if self.z:
            parts.append(f"z = {vector(self.z)}")
            if self.activation is not identity:
                parts.append(f"{self.symbols[0][0]} = {vector(self.h)}")
        elif not self.inputs:
            parts.append(f"b = {vector(self.b)}")
            if self.W.size <= 64:
                parts.insert(1, f"W = {listed(self.W.tolist(), vector)}")
        if self.dead:
            parts.append(f"dead on the data: {listed([self.symbols[i] for i in self.dead])}")
        return "; ".join(parts) + "."


class Scene:
    """A network, and as much of one input's pass through it as has been revealed."""

    def __init__(self, model: Network | Layer, probabilities: bool | None = None) -> None:
        self.network = network = as_network(model)
        self.stages = [Stage(model, i) for i in range(len(network.layers))]
        last = self.stages[-1]
        self.input_names = named(network.inputs, self.stages[0].W.shape[1], "x")
        self.output_names = named(network.outputs or last.symbols, len(last.symbols), "")
        self.has_classes = network.outputs is not None
        if probabilities is None:
            probabilities = self.has_classes and len(last.b) > 1 and last.activation is identity
        self.ends_in_softmax = probabilities
        self.x: list[float] = []
        self.p: list[float] = []
        self.winners: list[int] = []
        self.focus: Place | None = None
        # What a press on a neuron sets, and the controls that a drag on each input moves.
        self.press: Callable[[Place], Press] | None = None
        self.input_controls: list[str] = []

    def run(self, x: ArrayLike, step: int | None = None) -> None:
        """Pass x through the first `step` neurons, and put the focus on the last of them."""
        self.x = inputs = as_vector(x, "x").tolist()
        if step is not None and index(step) < 0:
            raise ValueError(f"step counts the neurons worked out, so it can't be {step}.")
        left = self.network.n_parameters if step is None else step
        for stage, (z, h) in zip(self.stages, clean_trace(self.network, inputs), strict=True):
            stage.inputs = inputs
            stage.z, stage.h = z[: max(left, 0)].tolist(), h[: max(left, 0)].tolist()
            stage.off = np.flatnonzero(stage.activation.is_off(z)[: len(stage.h)]).tolist()
            if step is not None and 0 < left <= len(z):
                self.focus = (stage.index, left - 1)
            inputs, left = h.tolist(), left - len(z)
        if self.ends_in_softmax and left > 0:
            usable = np.isfinite(np.max(inputs))
            self.p = softmax(inputs).tolist() if usable else [np.nan] * len(inputs)
            self.winners = leaders(self.p)

    def mark_dead(self, data: Examples) -> None:
        """Find the hidden units that are off on all the data."""
        dead = dead_units(self.network, as_rows(data, "data"))
        for stage, units in zip(self.stages, dead, strict=False):
            stage.dead = units

    def places(self) -> list[Place]:
        """Every neuron, in the order that they are worked out."""
        return [(stage.index, i) for stage in self.stages for i in range(len(stage.b))]

    def choose(self, focus: int | Place) -> None:
        """Put the focus on (layer, unit), or on a neuron counted through all the layers."""
        if not isinstance(focus, tuple | list):
            places = self.places()
            focus = places[as_index(focus, len(places), "focus")]
        layer, i = focus
        stage = self.stages[as_index(layer, len(self.stages), "The layer in focus")]
        self.focus = (stage.index, as_index(i, len(stage.b), "The unit in focus"))

    def ring(self, canvas: Canvas, stage: Stage, i: int, outline: str) -> None:
        """Edge a neuron's outline, to show that it is chosen, dead or there to be pressed."""
        place = (stage.index, i)
        if self.press:
            name, label = f"unit-{stage.index}-{i}", f"Neuron {i + 1} of layer {stage.index + 1}"
            button(canvas, outline, name, label, self.press(place), place == self.focus)
        elif place == self.focus or (not self.focus and stage.is_last and self.winners == [i]):
            canvas.shape(outline, CHOSEN)
        else:
            canvas.shape(outline, DEAD if i in stage.dead else BORDER)

    def working(self) -> list[Statement]:
        """The arithmetic of the neuron in focus, or else how the pass stands."""
        last = self.stages[-1]
        if self.focus:
            stage, i = self.stages[self.focus[0]], self.focus[1]
            w, b = stage.W[i].tolist(), stage.b[i]
            if not self.x:
                weights = f"{stage.symbols[i]} has weights {vector(w)}"
                return [weights.split(), [f"Its bias is {number(b)}."]]
            if i < len(stage.z):
                total = weighted_sum(unit("z", i), w, stage.inputs, b, stage.z[i])
                if stage is last and self.ends_in_softmax and stage.activation is identity:
                    return [total, [f"This is the logit for {self.output_names[i]}."]]
                return [
                    total,
                    activated(stage.symbols[i], stage.activation, stage.z[i], stage.h[i]),
                ]
        if self.winners:
            return [softmax_share(last.h, self.winners[0]), self.verdict().split()]
        if self.p:
            return [["Softmax needs finite logits."]]
        if len(last.h) == len(last.b):
            output = vector(last.h) if len(last.h) > 1 else number(last.h[0])
            return [f"The output is {last.symbols[0][0]} = {output}.".split()]
        return [f"The input is x = {vector(self.x)}.".split()] if self.x else []

    def verdict(self) -> str:
        """Which class softmax favours."""
        *others, name = (self.output_names[k] for k in self.winners)
        share = percent(self.p[self.winners[0]])
        if not others:
            return f"Softmax gives {name} the largest share, {share}."
        who = f"{', '.join(others)} and {name}" if len(others) < 3 else f"{len(others) + 1} classes"
        return f"A tie: softmax gives {who} {share} each."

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
