"""A Matplotlib animation, as a film that plays while the reader has it open."""

import io
from contextlib import suppress
from typing import Any

from matplotlib.animation import AbstractMovieWriter, Animation
from matplotlib.figure import Figure
from PIL import Image

from livecells.kernel.markup import tag
from livecells.kernel.output.pictures import img

MAX_FRAMES = 100


class _ReelFull(Exception):
    """An animation may have no end."""


class _Reel(AbstractMovieWriter):
    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        self.fig = fig
        self.frames: list[Image.Image] = []

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        if len(self.frames) == MAX_FRAMES:
            raise _ReelFull
        pixels = io.BytesIO()
        self.fig.savefig(pixels, format="rgba", dpi=self.fig.dpi, **savefig_kwargs)
        frame = Image.frombuffer("RGBA", self.fig.canvas.get_width_height(), pixels.getvalue())
        self.frames.append(frame.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE))

    def finish(self) -> None:
        """The frames are in memory."""


def animation_of(figure: Figure) -> Animation | None:
    """A figure knows its animation only as something that waits for it to close."""
    waiting = figure.canvas.callbacks.callbacks.get("close_event", {}).values()
    owners = (getattr(listener(), "__self__", None) for listener in waiting)
    return next((owner for owner in owners if isinstance(owner, Animation)), None)


def film(animation: Animation, alt: str) -> str:
    reel, offer = _Reel(), f"Play the first {MAX_FRAMES} frames"
    with suppress(_ReelFull):
        animation.save("", writer=reel)
        offer = "Play the animation"
    if not reel.frames:
        raise ValueError("this animation has no frames")
    first, *rest = reel.frames
    milliseconds = max(animation.event_source.interval, 20)  # browsers slow anything quicker
    still, moving = io.BytesIO(), io.BytesIO()
    first.save(still, "gif")
    first.save(moving, "gif", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    player = tag("details", tag("summary", offer), img(moving.getvalue(), "image/gif", alt))
    return player + img(still.getvalue(), "image/gif", alt)
