"""The project as a teacher has it: in a virtual environment, far from the checkout."""

import os
import subprocess
import sys


def run(*command, **options):
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    done = subprocess.run(command, check=False, **merged, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


class Installation:
    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "venv/bin"
        # Only its own programs are on the PATH, so there is no Node.
        self.options = {"cwd": folder, "env": {"PATH": str(self.bin), "HOME": str(folder)}}

    def install(self, *what, env=os.environ):
        run(sys.executable, "-m", "venv", self.bin.parent)
        env = {name: value for name, value in env.items() if name != "PYTHONPATH"}
        run(self.bin / "pip", "install", *what, env=env)
        self._installed = self._files()
        return self

    def run(self, program, *arguments):
        return run(self.bin / program, *arguments, **self.options)

    def changes(self):
        """The files in the environment that are not as pip left them."""
        return self._files() ^ self._installed

    def _files(self):
        paths = self.bin.parent.rglob("*")
        return {(path, path.stat().st_mtime_ns) for path in paths if path.is_file()}
