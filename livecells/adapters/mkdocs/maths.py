"""The `livecells-mathml` plugin."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from livecells.adapters.mkdocs.base import ExtensionPlugin
from livecells.mathml import MathMLExtension
from livecells.packing.cache import project_cache
from livecells.publishing.maths import add_maths


class MathMLPlugin(ExtensionPlugin):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self.install("livecells-mathml", MathMLExtension(self.source), config)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        add_maths(Path(config.site_dir), project_cache(self.folder))
