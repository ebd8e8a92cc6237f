"""Inputs that a cell puts on the page. Moving one reruns the cell with the new value.

Outside a page, each control returns its default, so the same code runs in a script or notebook.
Each kind is one file here, and one of the same name in `web/controls`.
"""

from livecells.controls.choice import choice
from livecells.controls.download import download
from livecells.controls.file import file
from livecells.controls.folded import folded
from livecells.controls.matrix import MAX_MATRIX_ENTRIES as MAX_MATRIX_ENTRIES
from livecells.controls.matrix import matrix
from livecells.controls.pad import pad
from livecells.controls.picked import picked
from livecells.controls.presets import presets
from livecells.controls.slider import slider
from livecells.controls.stepper import stepper
from livecells.controls.text import text
from livecells.controls.toggle import toggle

__all__ = [
    "choice",
    "download",
    "file",
    "folded",
    "matrix",
    "pad",
    "picked",
    "presets",
    "slider",
    "stepper",
    "text",
    "toggle",
]
