"""Both ways of installing give a lesson that runs, and an engine for another site."""

import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.install.installation import run
from tests.support.reader import Cell
from tests.support.server import Host
from tests.support.serving import free_port, serving
from tests.support.sites import ROOT

CODE = "import lesson_code as lc\nprint(lc.relu(-3.0), lc.fruit_net().n_parameters > 0)"


def run_a_cell(page, url):
    page.goto(url + "playground/")
    assert Cell(page, "scratch").run(CODE) == "0.0 True\n"


def formulas(site):
    pages = (path.read_text("utf-8") for path in sorted(site.rglob("*.html")))
    return [formula for page in pages for formula in re.findall("<math.*?</math>", page)]


def test_the_wheel_builds_the_lesson_without_node(from_wheel, lesson_site, page):
    said = from_wheel.run("forward-pass", "build", "out", "--url", "https://example.org/mine")
    assert "Ran the code in docs/neuron.md" in said
    assert "The site is in out" in said
    assert "WARNING" not in said
    site = from_wheel.folder / "out"
    assert "https://example.org/mine/neuron/" in (site / "sitemap.xml").read_text()
    assert len(formulas(site)) > 300
    assert formulas(site) == formulas(lesson_site)  # whichever versions pip has chosen
    assert "Alpaydin" in (site / "licences.txt").read_text("utf-8")
    with Host(site) as host:
        run_a_cell(page, host.url)
        compiled = "import lesson_code, os\nos.path.exists(lesson_code.__spec__.cached)"
        assert Cell(page, "scratch").run(compiled) == "True\n"
    assert not from_wheel.changes()


def test_a_git_install_serves_the_lesson(from_git, page):
    port = free_port()
    command = [from_git.bin / "forward-pass", "serve", "--port", str(port), "--no-open"]
    url = f"http://127.0.0.1:{port}/"
    with serving(command, url, **from_git.options):
        run_a_cell(page, url)
        page.evaluate("window.sameDocument = true")
        page.locator(".md-footer__link--prev").click()
        expect(page).to_have_url(url + "language-model/")
        assert page.evaluate("window.sameDocument")
    assert not from_git.changes()


def test_the_wheel_builds_a_site_on_another_subject(from_wheel, page):
    project = from_wheel.folder / "planets"
    ignore = shutil.ignore_patterns("site", ".cache")
    shutil.copytree(ROOT / "examples/planets", project, ignore=ignore)
    from_wheel.run("mkdocs", "build", "--strict", "--config-file", project / "mkdocs.yml")
    with Host(project / "site") as host:
        page.goto(host.url)
        table = Cell(page, "planets")
        stored = table.text
        assert "Jupiter" in stored
        assert "11.87" in stored
        assert table.run() == stored
        demo = Cell(page, "your-planet")
        demo.root.locator("input[type=range]").fill("9")
        expect(demo.output).to_have_text("A year lasts 27.00 Earth years.")
        assert "No module named 'lesson_code'" in table.run("import lesson_code")
    assert "tabulate" in (project / "site/licences.txt").read_text("utf-8")
    assert not from_wheel.changes()


def test_importing_lesson_code_loads_no_other_package_but_numpy(from_wheel):
    script = (
        "import sys; before = set(sys.modules)\n"
        "import lesson_code; lesson_code.fruit_net()._repr_svg_()\n"
        "loaded = {name.split('.')[0] for name in sys.modules.keys() - before}\n"
        "print(*sorted(loaded - sys.stdlib_module_names))"
    )
    assert from_wheel.run("python", "-c", script).split() == ["lesson_code", "numpy"]


def test_in_jupyter_pictures_show_and_controls_give_their_defaults(from_wheel):
    script = (
        "import nbclient, nbformat.v4 as new, traitlets.config\n"
        "no_ports = traitlets.config.Config(KernelManager={'transport': 'ipc'})\n"
        "cell = new.new_code_cell('from livecells.controls import slider; import lesson_code; "
        'print(slider("w", 0, 1, 0.25)); lesson_code.fruit_net()\')\n'
        "nbclient.execute(new.new_notebook(cells=[cell]), config=no_ports)\n"
        "printed, shown = cell.outputs\n"
        "print(printed.text.strip(), shown.data['image/svg+xml'][:4])"
    )
    assert from_wheel.run("python", "-c", script).splitlines()[-1] == "0.25 <svg"


def test_building_from_source_without_node_says_so(repository, tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    done = subprocess.run(command, cwd=repository, env={"PATH": ""}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Node 20 or later is needed" in done.stderr
    assert "Traceback" not in done.stderr


def test_an_editable_install_packs_nothing(repository, tmp_path):
    script = f"import hatchling.build as b; b.build_editable({str(tmp_path)!r})"
    run(sys.executable, "-c", script, cwd=repository, env={"PATH": ""})
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 100_000
