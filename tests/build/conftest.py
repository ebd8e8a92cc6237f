import pytest

from tests.build.authoring import Author


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # snippets are found from the working folder
    return Author(tmp_path)
