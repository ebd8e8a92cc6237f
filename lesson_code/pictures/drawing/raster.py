"""Grids of colour, as small PNGs. They are see-through, so they suit any theme."""

import struct
import zlib
from binascii import b2a_base64

import numpy as np
from numpy.typing import ArrayLike

from .style import SERIES_RGB
from .values import Floats

_LEVELS = 48


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


# Each pixel is one byte, which picks a colour of the series and one of its levels of opacity.
_PALETTE = _chunk(b"PLTE", b"".join(bytes(rgb) * _LEVELS for rgb in SERIES_RGB)) + _chunk(
    b"tRNS", bytes(255 * level // (_LEVELS - 1) for level in range(_LEVELS)) * len(SERIES_RGB)
)


def png(series: ArrayLike, opacity: Floats) -> str:
    """The data address of an image, from each pixel's series and its opacity from 0 to 1."""
    height, width = opacity.shape
    levels = np.rint(np.where(opacity > 0, np.minimum(opacity, 1), 0) * (_LEVELS - 1))
    rows = np.zeros((height, 1 + width), np.uint8)  # a row starts with 0, for "no filter"
    rows[:, 1:] = np.asarray(series) % len(SERIES_RGB) * _LEVELS + levels
    image = (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        + _PALETTE
        + _chunk(b"IDAT", zlib.compress(rows.tobytes(), 1))
        + _chunk(b"IEND", b"")
    )
    return "data:image/png;base64," + b2a_base64(image, newline=False).decode()


def heat(values: Floats, scale: float) -> str:
    """An image that is blue above zero and orange below, and strongest at `scale`."""
    return png(values < 0, np.abs(values) / scale * 0.9)
