"""Wheels that a reader's browser fetches, when the build could not host them."""

import hashlib
import io
import site
import zipfile
from types import SimpleNamespace

import pytest

from livecells.kernel.browser.remote_wheels import RemoteWheels


def wheel_of(source):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("far_away.py", source)
    return file.getvalue()


WHEEL = wheel_of("answer = 42")


@pytest.fixture
def finder(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(tmp_path)])
    monkeypatch.syspath_prepend(tmp_path)
    pin = {"url": "a.whl", "sha256": hashlib.sha256(WHEEL).hexdigest(), "modules": ["far_away"]}
    return lambda data: RemoteWheels(
        [pin], lambda _: data and SimpleNamespace(to_bytes=lambda: data)
    )


def test_a_wheel_is_installed_only_for_its_own_modules(finder, tmp_path):
    assert finder(WHEEL).find_spec("another") is None
    assert not list(tmp_path.iterdir())
    assert finder(WHEEL).find_spec("far_away").loader.get_source("far_away") == "answer = 42"


@pytest.mark.parametrize(
    ("data", "words"),
    [(None, "check your connection"), (wheel_of("answer = 0"), "its hash differs")],
    ids=["no connection", "another file"],
)
def test_a_missing_or_altered_wheel_installs_nothing(finder, tmp_path, data, words):
    with pytest.raises(ImportError, match=words):
        finder(data).find_spec("far_away")
    assert not list(tmp_path.iterdir())
