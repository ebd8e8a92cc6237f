from livecells.controls.panel import declare
from livecells.controls.parts import REMARK
from livecells.kernel.markup import as_json, button


def download(label: str, filename: str, text: str) -> None:
    """A button that saves `text` as a file.

    >>> download("Save the result", "result.txt", "42")
    """
    save = button(str(label), "download", data_filename=filename, data_text=as_json(str(text)))
    declare("download", label, None, save, REMARK)
