"""Runs a command that serves a site."""

import socket
import subprocess
from contextlib import contextmanager
from threading import Timer

_STUCK_SECONDS = 600


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, ready, **options):
    """Waits for a line that holds `ready`, and gives the lines that follow."""
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **merged, **options) as process:
        limit = Timer(_STUCK_SECONDS, process.kill)
        limit.start()
        try:
            said = ""
            while ready not in said:
                line = process.stdout.readline()
                assert line, said
                said += line
            yield process.stdout
        finally:
            limit.cancel()
            process.terminate()
