"""Two clean virtual environments: one from the wheel, with no constraints, and one from git."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from livecells.packing.places import SCRATCH
from tests.install.installation import Installation, run
from tests.support.sites import ROOT

# The build looks in this folder, and so never goes to Pyodide's address.
MIRROR = {"WHEEL_MIRROR": str(SCRATCH / "wheels")}


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree's files, as the one commit of a new repository."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="session")
def installations(tmp_path_factory, repository):
    """Made side by side, since each mostly waits for pip."""
    wheel, git = (Installation(tmp_path_factory.mktemp(name)) for name in ("wheel", "git"))
    command = ["-m", "build", "--wheel", "--no-isolation", "--outdir", wheel.folder]
    run(sys.executable, *command, cwd=ROOT)
    example = ROOT / "examples/planets/requirements.txt"
    pinned = ["-c", ROOT / "requirements/site.txt"]
    with ThreadPoolExecutor() as pool:
        return {
            "wheel": pool.submit(wheel.install, *wheel.folder.glob("*.whl"), "-r", example),
            "git": pool.submit(
                git.install, *pinned, f"git+{repository.as_uri()}", env=os.environ | MIRROR
            ),
        }


@pytest.fixture
def from_wheel(installations):
    return installations["wheel"].result()


@pytest.fixture
def from_git(installations):
    return installations["git"].result()
