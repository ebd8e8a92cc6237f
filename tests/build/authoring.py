"""An author's small site, built in this process."""

import pytest
from bs4 import BeautifulSoup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, PluginError

from livecells.packing.reporting import BuildError
from tests.support.sites import write_project

HERE = "☜"  # marks the line that the build must name; it is cut before the file is written


class Author:
    def __init__(self, folder):
        self.folder = folder

    def build(self, files, dirty=False, **options):
        """The start page. It is built as `mkdocs serve` does it, which compiles no bytecode."""
        write_project(self.folder, files, **options)
        config = load_config(str(self.folder / "mkdocs.yml"), strict=not dirty)
        config.plugins.on_startup(command="serve", dirty=dirty)
        build(config, dirty=dirty)
        html = self.read("index.html")
        return BeautifulSoup(html, "html.parser", preserve_whitespace_tags={"pre", "code"})

    def outputs(self, files, **options):
        """Each cell's id and stored text."""
        cells = self.build(files, **options).select("[data-cell]")
        return {c["data-cell"]: c.select_one("[data-output]").get_text().strip() for c in cells}

    def read(self, name):
        return (self.folder / "site" / name).read_text("utf-8")

    def refusal(self, files, **options):
        """The message with which the build stops. It opens with the place marked HERE, if any."""
        texts = {name: text for name, text in files.items() if isinstance(text, str)}
        clean = {name: text.replace(HERE, "") for name, text in texts.items()}
        with pytest.raises(Abort) as stopped:
            self.build(files | clean, **options)
        error = stopped.value.__context__
        assert isinstance(error, PluginError | BuildError)
        for name, text in texts.items():
            if HERE in text:
                line = text[: text.index(HERE)].count("\n") + 1
                assert str(error).startswith(f"{name}:{line}: "), str(error)
        return str(error)
