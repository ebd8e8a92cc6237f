"""Installs, on first import, the wheels that the build could not host with the site."""

import importlib
import io
import site
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class RemoteWheels:
    """An import finder. Each wheel has a `url`, a `sha256` and the `modules` that it provides."""

    def __init__(self, wheels: list[dict[str, Any]], fetch: Callable[[str], Any]) -> None:
        self._wheels = wheels
        self._fetch = fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        wheel = next((wheel for wheel in self._wheels if name in wheel["modules"]), None)
        if wheel is None:
            return None
        import hashlib
        import zipfile

        response = self._fetch(wheel["url"])
        if response is None:
            raise ImportError(f"could not download {wheel['url']}; check your connection")
        data = response.to_bytes()
        if hashlib.sha256(data).hexdigest() != wheel["sha256"]:
            raise ImportError(f"{wheel['url']} is not the expected file: its hash differs")
        zipfile.ZipFile(io.BytesIO(data)).extractall(site.getsitepackages()[0])
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)
