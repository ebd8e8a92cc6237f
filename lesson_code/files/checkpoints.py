"""Reads PyTorch's checkpoints. Their pickle is taken apart as data, and is never unpickled."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lesson_code.files import limits
from lesson_code.files.limits import Refusal
from lesson_code.files.tensors import BFLOAT16, check_shapes, widened

if TYPE_CHECKING:
    from zipfile import ZipFile

FROM_PYTORCH = 'save it with torch.save(model.state_dict(), "network.pt").'

_STORAGES = {
    "torch DoubleStorage": "<f8",
    "torch FloatStorage": "<f4",
    "torch HalfStorage": "<f2",
    "torch BFloat16Storage": BFLOAT16,
    "torch LongStorage": "<i8",
}
# What a checkpoint often keeps beside its weights. None of it is ever imported or called.
_USUAL = (
    *("torch ", "torch._utils ", "torch.torch_version ", "collections ", "numpy", "_codecs "),
    *("argparse ", "datetime ", "pathlib", "__builtin__ set", "__builtin__ dict"),
)
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}


class _Call(NamedTuple):
    """A call that the pickle asks for, written down instead of made."""

    function: Any
    arguments: Any


def read_checkpoint(archive: "ZipFile") -> dict[str, np.ndarray]:
    pickled = min((name for name in archive.namelist() if name.endswith("/data.pkl")), key=len)
    folder = pickled.removesuffix("data.pkl")
    limits.within(archive.getinfo(pickled).file_size / 1e6, 10, "MB beside its weights")
    if (
        f"{folder}byteorder" in archive.namelist()
        and archive.read(f"{folder}byteorder") != b"little"
    ):
        raise Refusal("This checkpoint was saved on a big-endian computer.")
    found = dict(_state_dicts(_parse(archive.read(pickled)), "checkpoint", set()))
    if len(found) != 1:
        if not found:
            raise Refusal(f"This checkpoint holds no state dict. In PyTorch, {FROM_PYTORCH}")
        raise Refusal(
            f"This checkpoint holds several networks: {', '.join(found)}. Save one by itself, "
            f'as in torch.save({next(iter(found))}, "network.pt").'
        )
    (tensors,) = found.values()
    check_shapes(call.arguments[2] for call in tensors.values())
    read, arrays = cache(archive.read), {}
    for name, call in tensors.items():
        (_, kind, key, *_), offset, shape, strides, *_ = call.arguments
        if kind not in _STORAGES:
            raise Refusal(f"{name!r} is a {kind}, but only floats can be read.")
        size = np.dtype(_STORAGES[kind]).itemsize
        steps = [int(stride) * size for stride in strides]
        data = read(f"{folder}data/{int(key)}")  # NumPy checks that the view lies inside this
        arrays[name] = widened(np.ndarray(shape, _STORAGES[kind], data, int(offset) * size, steps))
    return arrays


def _state_dicts(value: Any, path: str, seen: set[int]) -> Iterator[tuple[str, dict[str, _Call]]]:
    """Each dict that has a weight in it. An optimiser's dicts have none."""
    if not isinstance(value, dict) or id(value) in seen:
        return
    seen.add(id(value))
    tensors = {name: call for name, call in value.items() if isinstance(call, _Call)}
    tensors = {name: call for name, call in tensors.items() if "torch._utils" in call.function}
    if any("weight" in name and len(call.arguments[2]) > 1 for name, call in tensors.items()):
        yield (
            path,
            {name: call for name, call in tensors.items() if call.arguments[2] or "." in name},
        )
        return
    for name, inner in value.items():
        yield from _state_dicts(inner, f"{path}[{name!r}]", seen)


def _parse(data: bytes) -> Any:
    """Follow a pickle's instructions, but build only lists, dicts and notes of calls."""
    from pickletools import genops

    stack: list[Any] = []
    marked: list[list[Any]] = []
    memo: dict[Any, Any] = {}
    for opcode, argument, _ in genops(data):
        name, items = opcode.name, []
        if any(part.name == "mark" for part in opcode.stack_before):
            items, stack = stack, marked.pop()
        elif taken := len(opcode.stack_before) - (
            name in ("APPEND", "SETITEM", "BUILD", "MEMOIZE")
        ):
            items = [stack.pop() for _ in range(taken)][::-1]
        match name:
            case "STOP":
                return items[0]
            case "MARK":
                marked.append(stack)
                stack = []
            case "BINPUT" | "LONG_BINPUT" | "MEMOIZE":
                memo[len(memo) if argument is None else argument] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(memo[argument])
            case "GLOBAL" | "STACK_GLOBAL":
                stack.append(_usual(argument or " ".join(items)))
            case "REDUCE" | "NEWOBJ":
                stack.append(_noted(*items))
            case "EMPTY_DICT":
                stack.append({})
            case "SETITEM" | "SETITEMS":
                pairs = zip(items[::2], items[1::2], strict=True)
                stack[-1].update((key, value) for key, value in pairs if isinstance(key, str))
            case (
                "EMPTY_LIST"
                | "EMPTY_SET"
                | "EMPTY_TUPLE"
                | "TUPLE"
                | "TUPLE1"
                | "TUPLE2"
                | "TUPLE3"
            ):
                stack.append(items)
            case "APPEND" | "APPENDS" | "ADDITEMS":
                stack[-1].extend(items)
            case "BINPERSID":
                stack.append(items[0])
            case "PROTO" | "FRAME" | "BUILD":
                pass
            case _ if name in _CONSTANTS or (argument is not None and not items):
                stack.append(_CONSTANTS.get(name, argument))
            case _:
                raise ValueError(f"its pickle uses {name}")


def _usual(name: str) -> str:
    if not name.startswith(_USUAL):
        raise Refusal(
            f"This file is a pickle of {name.replace(' ', '.')!r:.80}, which can't be opened "
            f"without running its code. In PyTorch, {FROM_PYTORCH}"
        )
    return name


def _noted(function: Any, arguments: Any) -> Any:
    if not isinstance(function, str):
        raise ValueError("its pickle calls something that has no name")
    if function.startswith("collections "):
        return {}
    is_parameter = function == "torch._utils _rebuild_parameter"
    if function.startswith("torch._utils") and not is_parameter and "_tensor_v2" not in function:
        raise Refusal(f"This checkpoint uses {function.split()[1]}. Only plain floats can be read.")
    return arguments[0] if is_parameter else _Call(function, arguments)
