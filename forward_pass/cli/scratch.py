"""Temporary folders that don't outlive a build, even one that is killed."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PREFIX = ".forward-pass-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Each is named for its process, so that a later build can tell which are abandoned."""
    from psutil import pid_exists  # type: ignore[import-untyped]  # the wheel's build lacks it

    for old in parent.glob(f"{_PREFIX}*-*"):
        process = old.name.removeprefix(_PREFIX).partition("-")[0]
        if process.isdecimal() and not pid_exists(int(process)):
            shutil.rmtree(old, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=parent, prefix=f"{_PREFIX}{os.getpid()}-") as folder:
        yield Path(folder)
