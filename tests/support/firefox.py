"""Drives stock Firefox over WebDriver BiDi. Playwright needs commands that the ESR lacks."""

import json
import re
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.reader import PATIENCE

# A proxy that isn't there, so that nothing beyond this computer is reached.
_PREFERENCES = {
    "network.proxy.type": 1,
    **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
    **{f"network.proxy.{scheme}_port": 9 for scheme in ("http", "ssl")},
}
_CONTROL = "\ue009"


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
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")
        # Firefox sometimes answers before the page is there.
        self._wait_until(
            f"location.href === {json.dumps(url)} && document.readyState === 'complete'"
        )

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector):
        self._wait_until(f"document.querySelector({json.dumps(selector)})")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")

    def click(self, selector):
        self.wait_for(selector)
        x, y = self.evaluate(f"""(async (target) => {{
          target.scrollIntoView({{ block: "center", behavior: "instant" }});
          await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
          const box = target.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        }})(document.querySelector({json.dumps(selector)}))""")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def retype(self, selector, text):
        self.click(selector)
        keys = [("keyDown", _CONTROL), ("keyDown", "a"), ("keyUp", "a"), ("keyUp", _CONTROL)]
        keys += [(kind, letter) for letter in text for kind in ("keyDown", "keyUp")]
        self._act("key", [{"type": kind, "value": key} for kind, key in keys])

    def _wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not self.evaluate(f"Boolean({condition})"):
            assert time.monotonic() < deadline, f"never came true: {condition}"
            time.sleep(0.02)

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv(PATIENCE / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]
