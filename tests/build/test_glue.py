import json
import subprocess

from livecells.packing.glue import lighten
from livecells.packing.places import NODE_MODULES

PYODIDE = NODE_MODULES / "pyodide"
# Each name of the module, with its address or the WebAssembly function that it stands for.
LIST_NAMES = """
const [pyodide, glue] = process.argv.slice(1);
const { loadPyodide } = await import(pyodide);
const { _module } = await loadPyodide({ createPyodideModule: (await import(glue)).default });
const names = Object.keys(_module).filter((name) => name.startsWith("_"));
console.log(JSON.stringify(names.map((name) => [name, _module[name]?.name ?? _module[name]])));
"""


def names_with(glue):
    scripts = [(PYODIDE / "pyodide.mjs").as_uri(), glue.as_uri()]
    command = ["node", "--input-type=module", "--eval", LIST_NAMES, *scripts]
    return dict(json.loads(subprocess.check_output(command)))


def test_the_lighter_script_offers_everything_that_pyodides_does(tmp_path):
    stock, light = PYODIDE / "pyodide.asm.mjs", tmp_path / "light.mjs"
    light.write_text(lighten(stock.read_text("utf-8")), "utf-8")
    assert light.stat().st_size < 0.7 * stock.stat().st_size
    wanted, found = names_with(stock), names_with(light)
    assert len(wanted) > 4000
    assert {name: found.get(name) for name in wanted} == wanted
