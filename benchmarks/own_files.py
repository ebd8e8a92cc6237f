"""Time opening a reader's files beside libraries that only parse them."""

import contextlib
import io
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import openpyxl
from onnx import helper, numpy_helper
from safetensors import numpy as safetensors

import lesson_code as lc
from lesson_code.files import grid, onnx_graph, table

Race = tuple[str, Path, Callable[[Path], Any], Callable[[Path], Any]]


def read_workbook(path: Path) -> list[Any]:
    with contextlib.closing(openpyxl.load_workbook(path, read_only=True)) as book:
        return list(book.active.values)


def tables(folder: Path, rows: int) -> Iterator[Race]:
    values = np.random.default_rng(0).normal(size=(rows, 20)).round(6)
    names, path = [f"x{i}" for i in range(20)], folder / "table.csv"
    np.savetxt(path, values, "%.6f", ",", header=",".join(names), comments="")
    yield f"CSV, {rows:,} × 20", path, lc.load_table, partial(np.loadtxt, delimiter=",", skiprows=1)
    book, path = openpyxl.Workbook(write_only=True), folder / "table.xlsx"
    sheet = book.create_sheet()
    for row in [names[:5], *values[:, :5].tolist()]:
        sheet.append(row)
    book.save(path)
    yield f".xlsx, {rows:,} × 5", path, lc.load_table, read_workbook


def networks(folder: Path, width: int) -> Iterator[Race]:
    network, arrays, nodes = lc.random_network([784, width, 10]), {}, []
    for n, layer in enumerate(network.layers):
        arrays |= {f"{n}.weight": layer.W.astype("f4"), f"{n}.bias": layer.b.astype("f4")}
        nodes += [helper.make_node("Gemm", [f"h{n}", *list(arrays)[-2:]], [f"z{n}"], transB=1)]
        nodes += [helper.make_node("Relu", [f"z{n}"], [f"h{n + 1}"])]
    size, ours = f"{network.n_parameters:,} weights", partial(lc.load_network, activation=lc.relu)
    safetensors.save_file(arrays, path := folder / "network.safetensors")
    yield f"safetensors, {size}", path, ours, safetensors.load_file
    x, y = (helper.make_tensor_value_info(n, 1, [None, None]) for n in ("h0", "z1"))
    held = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    onnx.save(
        helper.make_model(helper.make_graph(nodes[:-1], "", [x], [y], held)), path, "protobuf"
    )
    yield f"ONNX, {size}", path, ours, partial(onnx.load, format="protobuf")


def seconds(load: Callable[[Path], Any], path: Path) -> float:
    for remembered in (grid.read_grid, table._load, onnx_graph._parsed):
        remembered.cache_clear()
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        load(path)
    return time.process_time() - start


def main(settings: Any = None) -> None:
    rounds = settings.rounds if settings else 1
    print(f"Medians of {rounds}. The peer only parses: np.loadtxt, openpyxl, safetensors or onnx.")
    print(f"{'':34}{'MB':>6}{'ours, s':>9}{'peer, s':>9}{'ours / peer':>13}")
    with tempfile.TemporaryDirectory() as folder:
        for races, size in (tables, 10_000), (tables, 100_000), (networks, 640), (networks, 6400):
            for name, path, *loads in races(Path(folder), size):
                times = [[seconds(load, path) for load in loads] for _ in range(rounds)]
                ours, peer = map(statistics.median, zip(*times, strict=True))
                megabytes = path.stat().st_size / 1e6
                print(f"{name:34}{megabytes:6.1f}{ours:9.3f}{peer:9.3f}{ours / peer:13.1f}")


if __name__ == "__main__":
    main()
