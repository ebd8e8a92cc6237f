"""Drives WebKitGTK, which has Safari's engine, through its WebDriver on a virtual screen."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from tests.support.reader import PATIENCE
from tests.support.tab import Tab


@contextmanager
def launch_webkit(profile):
    assert shutil.which("WebKitWebDriver"), "install webkit2gtk-driver, xvfb and xauth"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    folders = {f"XDG_{kind}_HOME": str(profile / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    process = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | folders | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield _WebKitTab(port)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class _WebKitTab(Tab):
    def __init__(self, port):
        self._port, self._path = port, "/session"
        wanted = {"alwaysMatch": {"timeouts": {"script": PATIENCE}}}
        deadline = time.monotonic() + PATIENCE / 1000
        while self._path == "/session":
            assert time.monotonic() < deadline, "WebKitWebDriver did not start"
            time.sleep(0.1)
            with suppress(ConnectionRefusedError):
                self._path += "/" + self._send("", capabilities=wanted)["sessionId"]

    def _navigate(self, url):
        self._send("/url", url=url)

    def _evaluate(self, script):
        return self._send("/execute/sync", script=f"return {script}", args=[])

    def _perform(self, sources):
        self._send("/actions", actions=sources)

    def _send(self, command, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE / 1000)
        connection.request("POST", self._path + command, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value
