"""A reader's files in the browser's own Python, whose libraries and integers differ."""

import io

import numpy as np
import onnx
from onnx import helper, numpy_helper
from playwright.sync_api import expect

from tests.lesson_code.files.test_tables import SAVED
from tests.support.reader import Cell

W = np.array([[1, 0], [0, 1], [-1, -1]], "f4")
WEIGHTS = {"W1": W, "b1": np.array([0, 0, -9], "f4"), "W2": W.T, "b2": np.zeros(2, "f4")}


def as_onnx():
    nodes = [
        helper.make_node("Gemm", ["x", "W1", "b1"], ["z"], transB=1),
        helper.make_node("Relu", ["z"], ["h"]),
        helper.make_node("Gemm", ["h", "W2", "b2"], ["y"], transB=1),
    ]
    x, y = (helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, [None, 2]) for n in "xy")
    held = [numpy_helper.from_array(array, name) for name, array in WEIGHTS.items()]
    return helper.make_model(helper.make_graph(nodes, "g", [x], [y], held)).SerializeToString()


def give(cell, label, name, content):
    cell.field(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_tables_and_networks_open(page, lesson):
    page.goto(lesson.url + "your-own/")
    table, network = Cell(page, "open-table"), Cell(page, "open-network")
    give(table, "your table", "birds.csv", SAVED["cp1252"])
    expect(table.output).to_contain_text("Größe")
    give(table, "your table", "birds.xlsx", SAVED["untidy workbook"])
    expect(table.output).to_contain_text("This is the sheet 'data'")

    give(network, "your network", "network.onnx", as_onnx())
    expect(network.output).to_contain_text("Layer(2 → 3, relu), Layer(3 → 2, identity)")
    dead = Cell(page, "own-dead-units")
    dead.run()
    expect(dead.output).to_contain_text("1 of 3 dead")

    np.savez(arrays := io.BytesIO(), **WEIGHTS)
    give(network, "your network", "network.npz", arrays.getvalue())
    expect(network.output).to_contain_text("Set `activation`")
    network.field("activation").select_option("tanh")
    expect(network.output).to_contain_text("Layer(2 → 3, tanh)")
