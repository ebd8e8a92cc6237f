"""What `forward-pass` does around the build, with a few files standing in for the lesson."""

import signal
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread

import pytest

from forward_pass.cli import CommandError, export, lesson, server
from forward_pass.cli.__main__ import main

FIRST = {"index.html": "one", "old/index.html": "one", "assets/a.js": "one"}
SECOND = {"index.html": "two", "new/index.html": "two", "assets/b.js": "two"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != export.MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return stopped.value.code


@pytest.fixture
def build(monkeypatch):
    def build(folder, files, error=None):
        def build_lesson(site, url):
            write(site, files)
            if error:
                raise error

        monkeypatch.setattr(export, "build_lesson", build_lesson)
        main(["build", str(folder)])

    return build


def test_a_second_build_replaces_its_own_files_and_keeps_the_teachers(build, tmp_path):
    out, added = tmp_path / "new/out", {"CNAME": "mine", "assets/notes.pdf": "mine"}
    build(out, FIRST)
    write(out, added)
    build(out, SECOND)
    assert contents(out) == SECOND | added
    assert not (out / "old").exists()
    assert {path.name for path in out.glob(".*")} == {export.MANIFEST}


def test_a_fresh_clone_counts_as_empty(build, tmp_path):
    write(tmp_path, {".git/HEAD": "mine"})
    build(tmp_path, FIRST)
    assert contents(tmp_path) == FIRST | {".git/HEAD": "mine"}


@pytest.mark.parametrize(
    ("built", "teachers", "message"),
    [
        (False, {"thesis.txt": "mine"}, "files that this command did not write"),
        (True, {"index.html": "edited"}, "your own work in index.html"),
        (True, {"new/index.html": "mine"}, "your own work in new/index.html"),
        (True, {"new": "a file where a folder must go"}, "File exists"),
        (True, {export.MANIFEST: "{"}, "is damaged"),
        (True, {export.MANIFEST: '{"../beside.txt": ""}'}, "is damaged"),
    ],
)
def test_it_changes_nothing_rather_than_lose_work(build, tmp_path, built, teachers, message):
    if built:
        build(tmp_path, FIRST)
    write(tmp_path, teachers)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=message):
        build(tmp_path, SECOND)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("error", [CommandError("it failed"), KeyboardInterrupt()])
def test_a_build_that_stops_leaves_nothing_half_made(build, tmp_path, error):
    build(tmp_path / "kept", FIRST)
    for folder in ("kept", "fresh"):
        with pytest.raises(SystemExit):
            build(tmp_path / folder, SECOND, error)
    assert contents(tmp_path / "kept") == FIRST
    assert [path.name for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_build_leaves_no_folder_for_good(build, tmp_path, how):
    script = (
        "import os, time; from forward_pass.cli import export, __main__\n"
        f"export.build_lesson = lambda *_: (os.kill(os.getpid(), {int(how)}), time.sleep(60))\n"
        f"__main__.main(['build', {str(tmp_path / 'out')!r}])"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode
    assert len(list(tmp_path.iterdir())) == (how == signal.SIGKILL)
    build(tmp_path / "out", FIRST)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_only_a_hashed_file_that_is_there_is_cached_for_long(tmp_path):
    write(tmp_path, {"index.html": "", "assets/livecells/a.1.js": ""})
    with server._Server(("127.0.0.1", 0), partial(server._Files, directory=tmp_path)) as host:
        Thread(target=host.serve_forever).start()

        def caching(path):
            with closing(HTTPConnection(*host.server_address)) as connection:
                connection.request("GET", path)
                return connection.getresponse().getheader("Cache-Control")

        found = [caching(p) for p in ["/", "/assets/livecells/a.2.js", "/assets/livecells/a.1.js"]]
        host.shutdown()
    assert found == ["no-cache", "no-cache", "max-age=31536000, immutable"]


def test_a_file_is_not_taken_for_the_folder():
    assert "is a file" in refusal("build", Path(__file__))


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"port {port} is in use" in refusal("serve", "--port", port)


def test_the_served_site_is_built_again_only_after_a_change(monkeypatch, tmp_path):
    builds = []
    monkeypatch.setattr(lesson, "build_lesson", builds.append)
    monkeypatch.setattr(lesson, "PACKAGES", tmp_path / "installed")
    monkeypatch.setattr(lesson, "_home", lambda: tmp_path / "cache")
    write(tmp_path, {"installed/docs/index.md": "one"})
    assert lesson.built_lesson() == lesson.built_lesson()
    assert len(builds) == 1
    write(tmp_path, {"installed/livecells/new.py": ""})
    lesson.built_lesson()
    assert len(builds) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["serve", "--help"], 0, "classroom"),
        (["build", "--help"], 0, "--url"),
        (["serve", "--port", "70000"], 2, "0 to 65535"),
        (["build", "out", "--url", "example.org"], 2, "is not like https://"),
    ],
)
def test_it_explains_its_options(capsys, arguments, status, message):
    assert refusal(*arguments) == status
    assert message in "".join(capsys.readouterr())
