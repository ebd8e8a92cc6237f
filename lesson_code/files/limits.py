"""How much a file may hold, and the one place where a damaged file becomes a plain message."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from zipfile import ZipFile

File: TypeAlias = str | PathLike[str]

TABLE_MEGABYTES, NETWORK_MEGABYTES, UNZIPPED_MEGABYTES = 50, 200, 300
ROWS, COLUMNS, CELLS = 500_000, 2_000, 20_000_000
CATEGORIES, CLASSES = 20, 100
WEIGHTS, LAYERS, PARTS = 20_000_000, 200, 10_000


class Refusal(ValueError):
    """A file that can't be opened as it is. The message says why."""


def within(found: float, limit: int, what: str) -> None:
    if found > limit:
        raise Refusal(f"The file has more than {limit:,} {what}, which is the limit.")


def read(path: File, megabytes: int) -> bytes:
    if not isinstance(path, str | PathLike):
        raise TypeError(f"path must name a file, but it is {path!r:.60}")
    within(Path(path).stat().st_size / 1e6, megabytes, "MB")
    if not (data := Path(path).read_bytes()):
        raise Refusal("The file is empty.")
    return data


def unzip(data: bytes) -> "ZipFile":
    """zipfile never reads past the size that an entry declares, so their sum is a true bound."""
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(data))
    entries = archive.infolist()
    within(len(entries), PARTS, "parts")
    within(sum(e.file_size for e in entries) / 1e6, UNZIPPED_MEGABYTES, "MB once it is unzipped")
    return archive


@contextmanager
def read_as(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a damaged file. A reader gets one."""
    try:
        yield
    except (Refusal, ImportError):
        raise
    except MemoryError:
        raise Refusal(f"As {kind}, the file needs more memory than there is.") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {error!s:.120}"
        raise Refusal(f"The file is damaged, or is not {kind}. ({cause})") from None
