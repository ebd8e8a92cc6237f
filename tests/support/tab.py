"""A tab of a browser that Playwright can't drive. Each driver gives the three private methods."""

import json
import time

from tests.support.reader import PATIENCE

_CONTROL = "\ue009"
ENTER, RIGHT = "\ue007", "\ue014"
# The middle of an element, once it is in sight, at rest and under nothing else.
_PLACE = """async (target) => {
  for (let at = target; at; at = at.parentElement) if (at.matches("details")) at.open = true;
  target.scrollIntoView({ block: "center", behavior: "instant" });
  const middle = async () => {
    await new Promise(requestAnimationFrame);
    const box = target.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  };
  const [before, now] = [await middle(), await middle()];
  return `${before}` === `${now}` && target.contains(document.elementFromPoint(...now)) && now;
}"""


class Tab:
    def goto(self, url):
        self._navigate(url)
        # Firefox sometimes answers before the page is there.
        self.wait_until(
            f"location.href === {json.dumps(url)} && document.readyState === 'complete'"
        )

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        return json.loads(self._evaluate(script))

    def wait_for(self, selector):
        self.wait_until(f"!!document.querySelector({json.dumps(selector)})")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")

    def click(self, selector, drag=0):
        """`drag` is how many pixels to move right before letting go."""
        self.wait_for(selector)
        x, y = self.wait_until(f"({_PLACE})(document.querySelector({json.dumps(selector)}))")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        start, *moves = [
            {"type": "pointerMove", "x": x + far, "y": y} for far in sorted({0, drag // 2, drag})
        ]
        self._act("pointer", [start, press[0], *moves, press[1]])

    def retype(self, selector, text):
        self.click(selector)
        self.type("a", control=True)
        self.type(text)

    def type(self, text, control=False):
        keys = [(kind, letter) for letter in text for kind in ("keyDown", "keyUp")]
        keys = [("keyDown", _CONTROL), *keys, ("keyUp", _CONTROL)] if control else keys
        self._act("key", [{"type": kind, "value": key} for kind, key in keys])

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.evaluate(condition)):
            assert time.monotonic() < deadline, f"never came true: {condition}"
            time.sleep(0.05)
        return found

    def _act(self, device, actions):
        self._perform([{"type": device, "id": device, "actions": actions}])
