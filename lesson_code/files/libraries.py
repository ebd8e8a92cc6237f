"""The readers of other tools' files. The rest of the package works on a site without them."""

from importlib import import_module
from types import ModuleType

_ALL = "charset_normalizer, openpyxl, et_xmlfile, google.protobuf, onnx.onnx_ml_pb2"


def library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        error.add_note(f"To open files, a site lists these under extra_packages: {_ALL}.")
        raise
