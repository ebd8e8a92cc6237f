"""What the two plugins share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.pages import Page

from livecells.authoring.source import Source
from livecells.packing.reporting import BuildError

LAST = -101  # after the plugins that ask to be last, such as i18n


class ExtensionPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Turns a Markdown extension on, and tells it which page it is converting."""

    folder: Path
    _page: Path | None = None

    def install(self, name: str, extension: Extension, config: MkDocsConfig) -> None:
        self.folder = Path(config.config_file_path or "mkdocs.yml").resolve().parent
        listed: list[Any] = config.markdown_extensions
        listed[:] = [
            *(x for x in listed if x != name and type(x) is not type(extension)),
            extension,
        ]

    def source(self, md: Markdown) -> Source | None:
        return Source(self._page, self.folder, md) if self._page else None

    @event_priority(LAST)  # so that only the page itself is converted after it
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._page = Path(page.file.abs_src_path or page.file.src_uri)

    def on_page_content(self, html: str, /, **_: Any) -> None:
        self._page = None

    @event_priority(LAST)
    def on_build_error(self, *, error: Exception) -> None:
        if isinstance(error, BuildError):  # MkDocs has logged it, and would add a traceback
            raise Abort("Aborted with a BuildError!")


@contextmanager
def reported() -> Iterator[None]:
    """MkDocs logs any error in a page, but elsewhere only its own kind."""
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from None
