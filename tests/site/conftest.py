import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


class Project:
    """A small site in a temporary folder, built with some of our hooks."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def build(self, *hooks, environment=(), **options):
        config = {
            "site_name": "Test",
            "theme": {"name": "material", "font": False},
            "plugins": ["search", "livecells-mathml"],
            "hooks": [str(ROOT / "forward_pass" / "hooks" / f"{hook}.py") for hook in hooks],
            "markdown_extensions": ["attr_list", "def_list", "pymdownx.superfences"],
            **options,
        }
        (self.folder / "mkdocs.yml").write_text(yaml.safe_dump(config))
        return subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "--strict"],
            cwd=self.folder,
            env={**os.environ, "NO_MKDOCS_2_WARNING": "1", **dict(environment)},
            capture_output=True,
            text=True,
        )

    def read(self, name):
        return (self.folder / "site" / name).read_text(encoding="utf-8")

    def find(self, pattern):
        return sorted((self.folder / "site").glob(pattern))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
