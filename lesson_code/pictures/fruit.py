"""The fruit network at work: a fruit drawn from its three numbers, and the pass that names it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lesson_code import Network

from .drawing import style
from .drawing.arithmetic import draw_panel, panel_height, spoken
from .drawing.canvas import Canvas
from .drawing.cues import hint
from .drawing.networks.flow import draw_flow, fits_flow
from .drawing.networks.scene import Scene
from .drawing.networks.summary import draw_summary
from .drawing.notation import percent
from .drawing.outlines import line, polyline
from .drawing.picture import Drawing, Picture
from .drawing.style import BODY, INK, LARGE, MUTED
from .drawing.values import Floats, Handles, as_handles, as_index, control_names

# The skin of a fruit that is neither red nor orange, only orange, only red, and both.
_SKINS = np.array([[[252, 216, 64], [252, 140, 16]], [[212, 36, 44], [255, 150, 122]]])
_BROWN, _GREEN = "#7a5230", "#4c9a46"
_AROUND = np.linspace(0, 2 * np.pi, 57)
_PORES = np.array([0.5 + 0.1j, 0.2 + 0.45j, -0.15 + 0.25j, -0.45 + 0.5j, -0.55, 0.05 + 0.72j])
_BESIDE, _ABOVE = 150, 72


@np.errstate(all="ignore")
def draw_fruit(
    network: Network,
    x: ArrayLike,
    step: int = 0,
    *,
    handles: Handles | None = None,
    title: str | None = None,
    zoom: float = 1,
) -> Picture:
    """Draw a fruit that is as long, red and orange as `x` says, and a network's answer to it.

    Step 0 writes no arithmetic. Each step after it writes one neuron's sum, and the last
    writes softmax. `handles` may name the controls for `"step"` and for `"x"`.

    >>> from lesson_code import FRUITS, fruit_net
    >>> draw_fruit(fruit_net(), FRUITS["apple"]).text.split(". ")[-1]
    'Softmax gives apple the largest share, 99.5%.'
    """
    scene, controls = Scene(network, probabilities=True), as_handles(handles, "step", "x")
    scene.run(x)
    if len(scene.x) != 3:
        raise ValueError(f"A fruit is 3 numbers (long, red and orange), not {len(scene.x)}.")
    places = scene.places()
    if 0 < as_index(step, len(places) + 2, "step") <= len(places):
        scene.focus = places[step - 1]
    scene.input_controls = control_names(controls, "x", 3)
    if "step" in controls:
        scene.press = lambda at: {controls["step"]: (at != scene.focus) * (places.index(at) + 1)}
    working = scene.working() if step else scene.working()[-1:]

    def draw(canvas: Canvas) -> float:
        left, top = (_BESIDE, 0) if canvas.is_wide else (0, _ABOVE)
        part = Canvas(canvas.width - left)
        bottom = top + (draw_flow if fits_flow(part, scene) else draw_summary)(part, scene) + 4
        canvas.place(part, left, top)
        if canvas.is_wide:
            _draw_body(canvas, scene.x, 74 + (bottom / 2 - 22) * 1j, 50)
            _draw_answer(canvas, scene, 74, bottom / 2 + 70, 136)
        else:
            _draw_body(canvas, scene.x, canvas.width * 0.25 + 38j, 27)
            _draw_answer(canvas, scene, canvas.width * 0.66, 25, canvas.width * 0.6)
        height = max(panel_height(canvas, stage.W.shape[1]) for stage in scene.stages)
        draw_panel(canvas, bottom, height, working if step or not scene.press else [[""]])
        if scene.press and not step:
            hint(canvas, canvas.middle, bottom + height / 2, "Press any neuron to see its sum")
        return bottom + height + 2

    return Drawing(draw, f"{scene.describe()} {spoken(working)}", title, zoom)


def _draw_answer(canvas: Canvas, scene: Scene, x: float, y: float, room: float) -> None:
    if not scene.winners:
        return
    share, is_tie = percent(scene.p[scene.winners[0]]), len(scene.winners) > 1
    answer = "a tie" if is_tie else scene.output_names[scene.winners[0]]
    canvas.label(x, y, f"“{answer}”", room, INK, size=LARGE + 4, bold=True)
    canvas.text(x, y + 24, f"{share} {'each' if is_tie else 'likely'}", MUTED, size=BODY)


def _draw_body(canvas: Canvas, x: list[float], centre: complex, size: float) -> None:
    """A ball that stretches, bends and leans into a banana as it gets longer."""
    long, red, orange = np.clip(x, 0, 1).tolist()
    stretch, red, orange = long**2.2, _eased(red), _eased(orange)
    length, girth = 0.9 + 0.5 * stretch, 0.98 - 0.76 * stretch
    lean = complex(math.cos(1.1 * stretch), math.sin(1.1 * stretch))

    def placed(across: ArrayLike, down: ArrayLike) -> list[tuple[float, float]]:
        """From a point of a ball of radius 1 to the canvas."""
        u, v = np.asarray(across, dtype=float), np.asarray(down, dtype=float)
        bent = u * girth + 0.62 * stretch * (0.4 - v**2) + 1j * length * v
        points = centre + size * lean * bent
        return list(zip(points.real.tolist(), points.imag.tolist(), strict=True))

    def oval(u: float, v: float, wide: float, tall: float) -> str:
        return polyline(placed(u + wide * np.sin(_AROUND[::2]), v + tall * np.cos(_AROUND[::2])))

    across, down = np.sin(_AROUND), np.cos(_AROUND)
    dimple = 0.17 * red * (1 - stretch)
    down *= 1 - dimple * np.exp(-14 * across**2) * np.where(down < 0, 1, 0.5)
    skin = np.array([1 - red, red]) @ (np.array([1 - orange, orange]) @ _SKINS)
    top, leaf = dimple - 0.97, max(1 - 2 * stretch, 0) * (0.55 + 0.45 * red)

    stalk = placed([0, 0.02, 0.1], [top, top - 0.1, -1.2 + 0.07 * stretch])
    canvas.shape(polyline(stalk), style.pen(_BROWN, size / 9))
    body = polyline(placed(across, down)) + "z"
    canvas.shape(body, style.fill(_rgb(skin * 0.88)), style.pen(_rgb(skin * 0.68), size / 30))
    canvas.shape(oval(-0.1, 0.02, 0.8, 0.9 - dimple * 0.8), style.fill(_rgb(skin)))
    canvas.shape(oval(-0.42, -0.3, 0.14, 0.26), style.fill("#fff", 0.45))
    pores = "".join(line(*point, *point) for point in placed(_PORES.real, _PORES.imag))
    canvas.shape(pores, style.pen(_rgb(skin * 0.7), size / 22, round(orange * (1 - red), 1)))
    if leaf:
        along = np.abs(np.linspace(-1, 1, 21))
        bulge = np.sin(np.linspace(0, 2 * np.pi, 21)) * 0.15
        blade = (along + 1j * bulge) * leaf * (0.68 - 0.2j) + 0.06 + 1j * (top - 0.1)
        canvas.shape(polyline(placed(blade.real, blade.imag)), style.fill(_GREEN))


def _eased(share: float) -> float:
    """A little colour hardly shows, so that a banana is yellow."""
    return share * share * (3 - 2 * share)


def _rgb(colour: Floats) -> str:
    return "rgb({:.0f},{:.0f},{:.0f})".format(*colour)
