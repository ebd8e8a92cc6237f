"""The MkDocs plugin. Its hooks come in the order that MkDocs calls them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from livecells.adapters.mkdocs.config import LiveCellsConfig
from livecells.authoring.extension import LiveCells, LivePage
from livecells.authoring.source import Source
from livecells.execution.project import Project
from livecells.packing.licences import LICENCES, write_licences
from livecells.packing.reporting import PackingError
from livecells.publishing import page_html
from livecells.publishing.notebook import offer_notebook
from livecells.publishing.offline import write_service_worker


class LiveCellsPlugin(BasePlugin[LiveCellsConfig]):  # type: ignore[no-untyped-call]
    _serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        folder = Path(config.config_file_path or "mkdocs.yml").resolve().parent
        try:
            self.project = Project(folder, self.config, serving=self._serving)
        except PackingError as error:
            raise PluginError(str(error)) from None
        self._extension = LiveCells(self.project.runner)
        self._pages: dict[str, LivePage] = {}
        config.markdown_extensions.append(self._extension)  # type: ignore[arg-type]

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        # Filled in after the build. It is listed now so that pages can link to it.
        files.append(File.generated(config, LICENCES, content=""))

    @event_priority(-100)  # last, so that only the page itself is converted after it
    def on_page_markdown(
        self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        snippets = config.mdx_configs.get("pymdownx.snippets", {}).get("base_path", ["."])
        folders = [Path(f) for f in (snippets if isinstance(snippets, list) else [snippets])]
        path = Path(page.file.abs_src_path or page.file.src_uri)
        live = LivePage(Source(path, self.project.folder, folders))
        self._pages[page.url] = self._extension.page = live

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        self._extension.page = None
        live = self._pages[page.url]
        if live.has_cells and live.content:
            intro = self.config.notebook_intro
            link = offer_notebook(*live.content, intro, page=page, config=config, files=files)
            html = link + html
        return html + page_html.footer(live, page.url, config.site_name, self.project.runtime)

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        root = get_relative_url(".", page.url).rstrip("/") + "/"
        live = self._pages[page.url]
        head = page_html.head(live, root, self.project.runtime, offline=not self._serving)
        return page_html.with_head(output, head)

    @event_priority(-100)  # last, so that the offline list has other plugins' files too
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.project.runner.close()
        self.project.runner.forget_unused()
        site = Path(config.site_dir)
        self.project.runtime.write(site)
        project, material = self.project, config.theme.name == "material"
        python = project.python.folder
        write_licences(site, python, project.packages, project.data, material=material)
        tasks = {url: live.tasks for url, live in self._pages.items()}
        (site / page_html.PAGE_LIST).write_text(json.dumps(tasks))
        if not self._serving:
            write_service_worker(site, self.project.runtime)

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "project"):
            self.project.runner.close()

    def on_serve(
        self, server: LiveReloadServer, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        for package in self.project.packages:
            server.watch(str(package.path))
        for name in self.project.data:
            server.watch(str(self.project.folder / name))
