"""The language model, beside the same model on onnxruntime-web. Needs requirements/peers.txt."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.memory import settled_megabytes
from benchmarks.onnx_peer import onnx_peer_folder
from benchmarks.rig import fresh_profile, slow_down, spread, table, watch_for
from lesson_code import language_model
from tests.support.reader import Cell
from tests.support.server import Host

_PAGE, _PROMPT = "language-model/", "Thank you very"
_SIXTEEN_TOKENS = "When the rain had stopped, the two of them walked slowly back to the old"
_GENERATE = f"""
import time
from lesson_code import language_model
start = time.perf_counter()
pieces = list(language_model().generate({_PROMPT!r}, 60, 0.1, 0))
print(len(pieces) / (time.perf_counter() - start))
"""
_PEER_GENERATE = """async (prompt) => {
  const start = performance.now();
  await generate(prompt, 60);
  return 60_000 / (performance.now() - start);
}"""
# The clock stops once the new picture is in the page and laid out.
_KEYSTROKE = """async (cell, text) => {
  const field = cell.querySelector("textarea");
  const finished = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (cell.dataset.state !== "done") return;
      observer.disconnect();
      cell.getBoundingClientRect();
      resolve(performance.now());
    }).observe(cell, { attributeFilter: ["data-state"] });
  });
  const start = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return (await finished) - start;
}"""


def main(settings):
    peer, rows = onnx_peer_folder(), {}
    with sync_playwright() as playwright:
        for _ in range(settings.rounds):
            for name in ("ours", "float32", "int8"):
                with Host(settings.site if name == "ours" else peer) as host:
                    slow_down(host)
                    with fresh_profile(playwright) as context:
                        visit = _ours if name == "ours" else _theirs
                        rows.setdefault(name, []).append(visit(context.new_page(), host, name))
        table(
            ["at 20 Mbit/s", "MB", "first prediction, ms", "tokens a second"],
            [[name, *map(spread, zip(*runs, strict=True))] for name, runs in rows.items()],
        )
        with Host(settings.site) as host, fresh_profile(playwright) as context:
            _in_use(context.new_page(), host, settings.rounds * 4)


def _megabytes(host, part=""):
    return sum(size for name, _, size in host.log if part in name) / 1e6


def _first_prediction(page):
    demo = Cell(page, "guess-next")
    appeared = watch_for(page, '[data-cell="guess-next"] [data-output]', "·much")
    demo.field("text").fill(_PROMPT)
    demo.root.get_by_role("button", name="Download").click()
    return appeared()


def _ours(page, host, _name):
    page.goto(host.url + _PAGE, wait_until="domcontentloaded")
    first = _first_prediction(page)
    megabytes = _megabytes(host)
    page.wait_for_timeout(6000)  # the spare worker and the offline copy
    return megabytes, first, float(Cell(page, "pass-parts").run(_GENERATE))


def _theirs(page, host, name):
    model = language_model()
    tokens = model.encode(_PROMPT)
    page.goto(f"{host.url}?tokens={','.join(map(str, tokens))}#{name}")
    first = watch_for(page, "#output", f"next: {model.encode(' much')[0]}")()
    return _megabytes(host), first, page.evaluate(_PEER_GENERATE, tokens)


def _in_use(page, host, keystrokes):
    assert len(language_model().encode(_SIXTEEN_TOKENS)) == 16
    page.goto(host.url + _PAGE)
    Cell(page, "pass-parts").run()
    before = settled_megabytes(page)
    _first_prediction(page)
    rows = []
    for name in ("guess-next", "see-embeddings", "see-attention", "see-units", "switch-off"):
        root = Cell(page, name).root
        root.scroll_into_view_if_needed()
        texts = (f"{_SIXTEEN_TOKENS[:-3]}{'abcde'[n % 5]}" for n in range(keystrokes))
        times = [root.evaluate(_KEYSTROKE, text) for text in texts]
        rows.append([name, spread(times), f"{statistics.median(times) / 100:.2f}"])
    table(["a keystroke at 16 tokens", "ms", "of the 100 allowed"], rows)
    more = settled_megabytes(page) - before
    table(
        ["the model's download, MB", "more memory, MB"],
        [[f"{_megabytes(host, '/large.'):.2f}", more]],
    )
