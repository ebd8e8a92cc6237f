"""Makes the build's Python refuse the imports that a browser's would, by whatever route."""

import sys
from collections.abc import Collection
from types import FrameType
from typing import Any

from livecells.kernel.program import is_cell

_BUILD_ONLY = ("livecells.authoring", "livecells.execution")


def is_available(name: str, modules: Collection[str]) -> bool:
    """Whether the browser has this module. `name.*` among `modules` allows all inside `name`."""
    top, _, inner = name.partition(".")
    # Compiled code imports private modules, which differ from one version to the next.
    private = any(part.startswith("_") for part in inner.split("."))
    return name in modules or f"{top}.*" in modules or (private and top in modules)


def hide_all_but(modules: Collection[str], authors_folder: str) -> None:
    modules = set(modules)
    for name in list(sys.modules):
        top = name.partition(".")[0]
        if (top not in modules and not top.startswith("_")) or name.startswith(_BUILD_ONLY):
            del sys.modules[name]
    sys.meta_path[:] = [_Filter(finder, modules, authors_folder) for finder in sys.meta_path]


class _Filter:
    def __init__(self, finder: Any, modules: set[str], authors_folder: str) -> None:
        self._finder = finder
        self._modules = modules
        self._authors_folder = authors_folder

    def __getattr__(self, name: str) -> Any:
        return getattr(self._finder, name)

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        allowed = is_available(name, self._modules)
        if not allowed and not self._author_is_importing():
            # This computer's own libraries may be put together differently from the browser's.
            top = name.partition(".")[0]
            allowed = top in self._modules or top in sys.stdlib_module_names or top[0] == "_"
        return self._finder.find_spec(name, path, target) if allowed else None

    def _author_is_importing(self) -> bool:
        frame: FrameType | None = sys._getframe(2)
        while frame and _imports_for_others(frame.f_globals.get("__name__", "")):
            frame = frame.f_back
        file = frame.f_code.co_filename if frame else ""
        return is_cell(file) or file.startswith((self._authors_folder, "<doctest", "<string>"))


def _imports_for_others(module: str) -> bool:
    return module.partition(".")[0] in ("importlib", "_frozen_importlib", "pkgutil", "runpy")
