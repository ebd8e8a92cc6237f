"""The Matplotlib backend for cells: each figure becomes one image in the output."""

import io
import struct
import sys

import matplotlib
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.transforms import BboxBase, BboxTransformFrom

from livecells.kernel.markup import tag
from livecells.kernel.output.pictures import img
from livecells.kernel.output.streams import Output
from livecells.kernel.output.transcript import HTML

# Image pixels for each CSS pixel, so that figures are sharp on a phone.
_DENSITY = 1.5
_MARGIN_INCHES = 0.1
_BACKEND = f"module://{__name__}"


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        if Output.active and not Output.active.muted:
            Output.active.write(HTML, take_figure(self.canvas.figure))

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_open_figures()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show_open_figures() -> None:
    for manager in sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num):
        FigureManager.show(manager)  # type: ignore[arg-type]  # the cell may have chosen Agg
    Gcf.destroy_all()


def reset() -> None:
    Gcf.destroy_all()
    if matplotlib.get_backend() != _BACKEND:
        matplotlib.use(_BACKEND)
    # Not `rc_file_defaults`, which spares some settings, and is too slow to follow every run.
    dict.update(matplotlib.rcParams, dict.items(matplotlib.rcParamsOrig), backend=_BACKEND)


def take_figure(figure: Figure) -> str:
    """The figure as HTML. It is then closed, so it shows only once."""
    html = _moving(figure) or _still(figure)
    Gcf.destroy_fig(figure)
    return html


def _moving(figure: Figure) -> str | None:
    if "matplotlib.animation" not in sys.modules:
        return None
    from livecells.kernel.output.animations import animation_of, film

    animation = animation_of(figure)
    if animation is None:
        return None
    parts = film(animation, _describe(figure)), _night(figure, figure.bbox)
    return tag("div", *parts, class_="lc-picture lc-figure lc-film")


def _still(figure: Figure) -> str:
    file, dpi = io.BytesIO(), figure.dpi * _DENSITY
    figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight", pad_inches=_MARGIN_INCHES)
    png = file.getvalue()
    width, height = (round(pixels / _DENSITY) for pixels in struct.unpack(">II", png[16:24]))
    picture = img(png, "image/png", _describe(figure), width=width, height=height)
    return tag("div", picture, _night(figure), class_="lc-picture lc-figure")


def _night(figure: Figure, frame: BboxBase | None = None) -> str:
    """A pane that swaps light for dark on a dark page, with holes where colour stands for data."""
    if sum(to_rgb(figure.get_facecolor())) < 1.5:  # it is dark already
        return ""
    outline = "0 0,100% 0,100% 100%,0 100%,0 0"
    mapped = [
        axes.bbox
        for axes in figure.axes
        if any(artist.get_array() is not None for artist in (*axes.images, *axes.collections))
    ]
    if mapped:
        frame = frame or figure.get_tightbbox().padded(_MARGIN_INCHES).transformed(
            figure.dpi_scale_trans
        )
        holes = {tuple(box.transformed(BboxTransformFrom(frame)).extents) for box in mapped}
        for left, bottom, right, top in sorted(holes):
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            outline += "".join(f",{x:.2%} {1 - y:.2%}" for x, y in corners) + ",0 0"
    return tag("span", class_="lc-night", style=f"clip-path:polygon(evenodd,{outline})")


def _describe(figure: Figure) -> str:
    parts = [figure.get_suptitle()]
    for axes in figure.axes:
        parts.append(axes.get_title())
        if axes.get_xlabel() and axes.get_ylabel():
            parts.append(f"{axes.get_ylabel()} against {axes.get_xlabel()}")
        parts.append(", ".join(axes.get_legend_handles_labels()[1]))
    return ". ".join(["Plot", *filter(None, parts)])
