"""Drives stock Firefox over WebDriver BiDi. Playwright needs commands that the ESR lacks."""

import json
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.reader import PATIENCE
from tests.support.tab import Tab

# A proxy that isn't there, so that nothing beyond this computer is reached.
_PREFERENCES = {
    "network.proxy.type": 1,
    **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
    **{f"network.proxy.{scheme}_port": 9 for scheme in ("http", "ssl")},
}


@contextmanager
def launch_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on PATH"
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    try:
        address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
        threading.Thread(target=process.stderr.read, daemon=True).start()  # or its pipe would fill
        with connect(f"{address}/session", max_size=None, proxy=None) as socket:
            yield _FirefoxTab(socket)
    finally:
        process.terminate()
        process.wait()


class _FirefoxTab(Tab):
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _navigate(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def _evaluate(self, script):
        target = {"context": self._context}
        reply = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def _perform(self, sources):
        self._send("input.performActions", context=self._context, actions=sources)

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(PATIENCE / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]
