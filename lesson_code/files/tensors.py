"""Named arrays, from the formats that hold nothing else."""

import json
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from lesson_code.files import limits
from lesson_code.files.limits import Refusal

if TYPE_CHECKING:
    from zipfile import ZipFile

BFLOAT16 = "<u2"  # NumPy has no such type, so it is read as its bits
_SAFETENSORS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": BFLOAT16, "I64": "<i8"}


def widened(array: np.ndarray) -> np.ndarray:
    """A bfloat16 is the upper half of a float32."""
    return (array.astype("<u4") << 16).view("<f4") if array.dtype == BFLOAT16 else array


def check_shapes(shapes: Iterable[Any]) -> None:
    """Count the weights before any is read."""
    sizes = [math.prod(abs(int(length)) for length in shape) for shape in shapes]
    limits.within(len(sizes), limits.PARTS, "arrays")
    limits.within(sum(sizes), limits.WEIGHTS, "weights")


def read_safetensors(data: bytes) -> dict[str, np.ndarray]:
    start = 8 + int.from_bytes(data[:8], "little")
    limits.within(start / 1e6, 10, "MB in its header")
    entries = json.loads(data[8:start])
    entries.pop("__metadata__", None)
    check_shapes(entry["shape"] for entry in entries.values())
    arrays, body, reached = {}, memoryview(data)[start:], 0
    for name, entry in sorted(entries.items(), key=lambda pair: pair[1]["data_offsets"]):
        if entry["dtype"] not in _SAFETENSORS:
            raise Refusal(f"{name!r} holds {entry['dtype']} numbers, but only floats can be read.")
        first, end = entry["data_offsets"]
        if first != reached or end > len(body):
            raise ValueError(f"{name!r} is not where the header says")
        values, reached = np.frombuffer(body[first:end], _SAFETENSORS[entry["dtype"]]), end
        arrays[name] = widened(values).reshape(entry["shape"])
    return arrays


def read_npz(archive: "ZipFile") -> dict[str, np.ndarray]:
    shapes, npy = [], np.lib.format
    for name in archive.namelist():
        with archive.open(name) as file:
            is_first = npy.read_magic(file) == (1, 0)
            shape, _, dtype = (
                npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
            )(file)
        if dtype.kind not in "fiu":
            found = "pickled objects" if dtype.hasobject else f"{dtype}"
            raise Refusal(
                f"{name.removesuffix('.npy')!r} holds {found}, not numbers. Save each array "
                'by itself: np.savez("network.npz", W1=W1, b1=b1, W2=W2, b2=b2).'
            )
        shapes.append(shape)
    check_shapes(shapes)
    return {
        name.removesuffix(".npy"): npy.read_array(archive.open(name)) for name in archive.namelist()
    }
