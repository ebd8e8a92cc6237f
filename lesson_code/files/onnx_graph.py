"""Walks an ONNX graph, and gives the network that it computes, or names the step that isn't one."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lesson_code.files import limits
from lesson_code.files.libraries import library
from lesson_code.files.limits import Refusal
from lesson_code.files.onnx_signal import EACH_NUMBER, Signal, each_number
from lesson_code.files.stacking import ONLY_DENSE
from lesson_code.files.tensors import BFLOAT16, check_shapes, widened
from lesson_code.network import Network

# For each of ONNX's types of number: NumPy's, and the field that holds any that aren't raw bytes.
_TYPES = {
    1: ("<f4", "float_data"),
    6: ("<i4", "int32_data"),
    7: ("<i8", "int64_data"),
    10: ("<f2", None),
    11: ("<f8", "double_data"),
    16: (BFLOAT16, None),
}
_TEXT, _FLOATS = 8, (1, 10, 11, 16)
_ATTRIBUTE_FIELDS = {1: "f", 2: "i", 3: "s", 4: "t", 6: "floats", 7: "ints", 8: "strings"}
_PASS_ON = {"Identity", "Dropout", "Cast", "CastLike", "ZipMap"}
_RESHAPE = {"Flatten", "Reshape", "Squeeze", "Unsqueeze"}
_KNOWN = {
    *(*EACH_NUMBER, *_PASS_ON, *_RESHAPE, "Gemm", "MatMul", "Scaler", "Softmax", "LogSoftmax"),
    *("Constant", "Transpose", "Concat", "ArgMax", "ArrayFeatureExtractor"),
    *("Shape", "Gather", "Slice"),
}


class _End(NamedTuple):
    """What follows the logits: their probabilities, or the likeliest class."""

    signal: Signal
    is_class: bool = False


class _Size:
    """Something worked out from the size of the batch, for a Reshape."""


@lru_cache(maxsize=1)  # a demo opens its file again for every press
def _parsed(data: bytes) -> Any:
    return library("onnx.onnx_ml_pb2").ModelProto.FromString(data)


def read_onnx(data: bytes, folder: Path) -> Network:
    graph, ours = _parsed(data).graph, ("", "ai.onnx", "ai.onnx.ml")
    limits.within(len(graph.node), limits.PARTS, "steps")
    if odd := {n.op_type for n in graph.node if n.op_type not in _KNOWN or n.domain not in ours}:
        raise Refusal(f"This network uses {', '.join(sorted(odd))}. {ONLY_DENSE}")
    held = [a.t for node in graph.node for a in node.attribute if a.HasField("t")]
    check_shapes(tensor.dims for tensor in [*graph.initializer, *held])
    values: dict[str, Any] = {t.name: _array(t, folder) for t in graph.initializer} | {"": None}
    inputs = [given for given in graph.input if given.name not in values]
    if len(inputs) != 1:
        raise Refusal(f"This network has {len(inputs)} separate inputs. {ONLY_DENSE}")
    values[inputs[0].name] = Signal.start(len(inputs[0].type.tensor_type.shape.dim) or 2)

    classes = None
    for node in graph.node:
        options = {a.name: _attribute(a, folder) for a in node.attribute}
        given = [values[name] for name in node.input]
        with np.errstate(all="ignore"):
            values[node.output[0]] = _step(node.op_type, given, options)
        if node.op_type == "ArrayFeatureExtractor":
            classes = given[0].tolist()

    results = [values[output.name] for output in graph.output]
    ends = [result.signal if isinstance(result, _End) else result for result in results]
    if len({id(end) for end in ends}) != 1 or not isinstance(ends[0], Signal):
        raise Refusal(f"This network has {len(ends)} separate outputs. {ONLY_DENSE}")
    layers = ends[0].finished()
    limits.within(len(layers), limits.LAYERS, "layers")
    return Network(layers, outputs=classes if len(classes or ()) == len(layers[-1].b) else None)


def _step(op: str, given: list[Any], options: dict[str, Any]) -> Any:
    x, *rest = given or [None]
    if not any(isinstance(value, Signal | _End) for value in given) or op == "Shape":
        return _constant(op, given, options)
    if op in _PASS_ON and (isinstance(x, _End) or options.get("to", 1) in _FLOATS):
        if op != "Dropout" or not np.any(rest[1:]):  # which says that it is still training
            return x
    elif op == "ArrayFeatureExtractor" and isinstance(rest[0], _End) and rest[0].is_class:
        return rest[0]
    elif isinstance(x, _End):
        if op in _RESHAPE or (op == "ArgMax" and x.signal.is_last_axis(options.get("axis", 0))):
            return _End(x.signal, x.is_class or op == "ArgMax")
    elif op in EACH_NUMBER:
        return each_number(op, given, options)
    elif isinstance(x, Signal) and (result := _across(op, x, rest, options)):
        return result
    raise Refusal(f"This network uses {op} in a way that no dense layer does. {ONLY_DENSE}")


def _across(op: str, x: Signal, rest: list[Any], options: dict[str, Any]) -> Signal | _End | None:
    """A step that takes a whole row at a time."""
    if op in ("Gemm", "MatMul") and not options.get("transA"):
        if all(value is None or isinstance(value, np.ndarray) for value in rest):
            W = options.get("alpha", 1) * (rest[0] if options.get("transB") else rest[0].T)
            b = rest[1] if len(rest) > 1 and rest[1] is not None else np.zeros(1)
            return x.through(W).scaled(1, options.get("beta", 1) * b)
    elif op == "Scaler":
        scale = options.get("scale", np.ones(1))
        return x.scaled(scale, -options.get("offset", 0) * scale)
    elif op in ("Softmax", "LogSoftmax", "ArgMax"):
        if x.is_last_axis(options.get("axis", 0 if op == "ArgMax" else -1)):
            return _End(x, is_class=op == "ArgMax")
    elif op == "Concat" and len(rest) == 1 and x.is_last_axis(options["axis"]):
        if logits := x.beside_its_complement(rest[0]):  # as scikit-learn gives two classes
            return _End(logits)
    elif op in _RESHAPE:
        return x.reshaped(op, rest[0] if rest else None, options)
    return None


def _constant(op: str, given: list[Any], options: dict[str, Any]) -> Any:
    if op == "Constant":
        return np.asarray(next(iter(options.values())))
    if op == "Shape" or any(isinstance(value, _Size) for value in given):
        return _Size()
    if op in ("Identity", "CastLike") or (op == "Cast" and options["to"] in _FLOATS):
        return given[0]
    if op == "Transpose":
        return given[0].transpose(options.get("perm"))
    if op in EACH_NUMBER and all(np.size(value) == 1 for value in given):
        return np.asarray(EACH_NUMBER[op](*given, **options))
    return _Size()  # if this is anything more than a shape, the step that uses it will refuse it


def _attribute(attribute: Any, folder: Path) -> Any:
    value = getattr(attribute, _ATTRIBUTE_FIELDS[attribute.type])
    if attribute.HasField("t"):
        return _array(value, folder)
    return value if isinstance(value, int | float | bytes) else np.array(value)


def _array(tensor: Any, folder: Path) -> np.ndarray:
    if tensor.data_type == _TEXT:
        return np.array([text.decode() for text in tensor.string_data], object)
    if tensor.data_type == 9:  # booleans
        return np.array([*tensor.raw_data, *tensor.int32_data], bool)
    if tensor.data_type not in _TYPES:
        raise Refusal(f"{tensor.name!r} is quantised, or in some other way not made of floats.")
    dtype, field = _TYPES[tensor.data_type]
    if raw := _outside(tensor, folder) if tensor.data_location else tensor.raw_data:
        values = np.frombuffer(raw, dtype)
    else:
        listed = getattr(tensor, field or "int32_data")
        values = np.fromiter(listed, dtype if field else "<u2", len(listed)).view(dtype)
    values = widened(values).reshape(tensor.dims)
    return values.astype(float) if values.dtype.kind == "f" else values


def _outside(tensor: Any, folder: Path) -> bytes:
    """PyTorch may keep the weights in a second file. Only a .data file beside the first is read."""
    where = {entry.key: entry.value for entry in tensor.external_data}
    path = folder / Path(name := where["location"]).name
    if path.name != name or path.suffix != ".data" or path.is_symlink() or not path.is_file():
        raise Refusal(
            f"This network keeps its weights in another file, {name!r:.80}. Export it as one file: "
            'torch.onnx.export(model, (x,), "network.onnx", external_data=False).'
        )
    limits.within(path.stat().st_size / 1e6, limits.NETWORK_MEGABYTES, "MB")
    with path.open("rb") as file:
        file.seek(int(where.get("offset", 0)))
        return file.read(min(int(where.get("length", -1)), path.stat().st_size))
