"""The `livecells` plugin. Its hooks come in the order that MkDocs calls them."""

from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files

from livecells.adapters.mkdocs.base import LAST, ExtensionPlugin, reported
from livecells.authoring.extension import LiveCells
from livecells.authoring.page import Pages
from livecells.authoring.source import Source
from livecells.execution.options import read_options
from livecells.execution.project import Project
from livecells.packing.authors_data import folders_to_watch
from livecells.packing.files import name_in
from livecells.packing.licences import LICENCES
from livecells.publishing.built import BuiltSite
from livecells.publishing.finish import finish, stale_pages


class LiveCellsPlugin(ExtensionPlugin):  # type: ignore[no-untyped-call]
    _serving = False
    pages: Pages | None = None

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        self._options = options  # checked with those that the extension was given
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        self.install("livecells", LiveCells(self._place), config)
        with reported():
            options = read_options(config.mdx_configs.get("livecells", {}) | self._options)
            self.pages = Pages(Project(self.folder, options))

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        assert self.pages
        # Filled in after the build. It is listed now so that pages can link to it.
        files.append(File.generated(config, LICENCES, content=""))
        # `--dirty` keeps a page whose Markdown is unchanged, whatever else has changed.
        for path in stale_pages(self.pages, Path(config.site_dir)):
            path.unlink()

    def _place(self, md: Markdown) -> tuple[Pages, Source | None]:
        assert self.pages
        source, self._page = self.source(md), None  # any more Markdown is a part of the page
        return self.pages, source

    @event_priority(LAST)  # so that the offline list has other plugins' files too
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self.pages
        site = BuiltSite(
            folder=Path(config.site_dir),
            docs=Path(name_in(self.folder, Path(config.docs_dir))),
            name=config.site_name,
            url=config.site_url,
            directory_urls=config.use_directory_urls,
            theme="mkdocs-material" if config.theme.name == "material" else None,
            serving=self._serving,
        )
        with reported():
            finish(self.pages, site)

    @event_priority(LAST)
    def on_build_error(self, *, error: Exception) -> None:
        if self.pages:
            self.pages.project.runner.close()
        super().on_build_error(error=error)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        assert self.pages
        project = self.pages.project
        for package in project.packages:
            server.watch(str(package.path))
        for path, recursive in folders_to_watch(project.options.data_files, self.folder).items():
            server.watch(str(path), recursive=recursive)
