"""Getting the language model's files, and a lesson built without them."""

import os
import shutil
import subprocess
import sys

import pytest

from forward_pass.model.fetching import FOLDER, HASHES, provide_model
from lesson_code.language.loading import WEIGHTS
from tests.support.sites import ROOT


def test_a_file_with_another_hash_is_refused(tmp_path, monkeypatch):
    for name in HASHES:
        (tmp_path / name).write_text("something else")
    monkeypatch.setenv("MODEL_FOLDER", str(tmp_path))
    said = []
    assert not provide_model(tmp_path, said.append)
    assert "model.safetensors is not the pinned file" in said[0]
    assert not (tmp_path / FOLDER / WEIGHTS).exists()


@pytest.mark.usefixtures("lesson_site")  # for its cached outputs
def test_with_no_connection_the_build_says_so_and_the_page_explains(tmp_path):
    for name in ("docs", "forward_pass", "lesson_code", ".cache"):
        ignore = shutil.ignore_patterns("weights", "wheels", "pack-*", "bytecode-*")
        shutil.copytree(ROOT / name, tmp_path / name, ignore=ignore)
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    offline = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "MODEL_FOLDER": "",
    }
    command = [sys.executable, "-P", "-m", "mkdocs", "build", "--strict"]
    done = subprocess.run(
        command, cwd=tmp_path, env=offline, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Going on without the language model") == 1
    page = (tmp_path / "site/language-model/index.html").read_text("utf-8")
    assert "This copy of the lesson has no model" in page
    assert 'data-cell="real-mlp"' in page
    assert 'data-cell="guess-next"' not in page
