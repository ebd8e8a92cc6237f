from typing import TYPE_CHECKING

from livecells.controls.panel import declare
from livecells.controls.parts import REMARK, caption
from livecells.kernel.markup import button, start_tag, tag

if TYPE_CHECKING:
    from pathlib import Path

MAX_FILE_MEGABYTES = 200

# The worker puts the reader's files here, and gives the control a path in place of each.
_FOLDER = "/files/"


def file(label: str, accept: str = "") -> "Path | None":
    """A file that the reader chooses or drops, as a `Path`, or None until they have.

    It stays in their browser, and may be up to 200 MB. `accept` lists the endings that the
    browser should offer first. A reader can still open any other file.

    >>> print(file("table", accept=".csv,.tsv"))
    None
    """
    chooser = start_tag(
        "input", type="file", accept=accept, aria_label=label, data_megabytes=MAX_FILE_MEGABYTES
    )
    name = tag("span", "Choose a file, or drop one here", class_="lc-file-name")
    zone = tag("label", chooser, caption(label), name, class_="lc-drop")
    remove = button("Remove", "remove", aria_label=f"Remove: {label}", hidden=True)
    path = declare("file", label, None, zone, remove, REMARK)
    if not (isinstance(path, str) and path.startswith(_FOLDER)):
        return None
    from pathlib import Path  # not above, where it would slow every first result

    return Path(path)
