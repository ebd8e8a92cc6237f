"""The Matplotlib backend for cells: each figure becomes one image in the output."""

import io
import struct

import matplotlib
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from livecells.kernel.output.pictures import image
from livecells.kernel.output.streams import Output
from livecells.kernel.output.transcript import HTML

# Image pixels for each CSS pixel, so that figures are sharp on a phone.
_DENSITY = 1.5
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
        manager.show()
    Gcf.destroy_all()


def reset() -> None:
    Gcf.destroy_all()
    if matplotlib.get_backend() != _BACKEND:
        matplotlib.use(_BACKEND)
    # Not `rc_file_defaults`, which spares some settings, and is too slow to follow every run.
    dict.update(matplotlib.rcParams, dict.items(matplotlib.rcParamsOrig), backend=_BACKEND)


def take_figure(figure: Figure) -> str:
    """The figure as HTML. It is then closed, so it shows only once."""
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=figure.dpi * _DENSITY, bbox_inches="tight")
    Gcf.destroy_fig(figure)
    png = file.getvalue()
    width, height = (round(pixels / _DENSITY) for pixels in struct.unpack(">II", png[16:24]))
    return image(png, "image/png", _describe(figure), width=width, height=height)


def _describe(figure: Figure) -> str:
    parts = [figure.get_suptitle()]
    for axes in figure.axes:
        parts.append(axes.get_title())
        if axes.get_xlabel() and axes.get_ylabel():
            parts.append(f"{axes.get_ylabel()} against {axes.get_xlabel()}")
        parts.append(", ".join(axes.get_legend_handles_labels()[1]))
    return ". ".join(["Plot", *filter(None, parts)])
