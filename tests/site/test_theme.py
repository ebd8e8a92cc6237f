import re
import shutil

from forward_pass import PACKAGES


def test_the_theme_is_named_for_screen_readers_and_carries_nothing_unused(project):
    project.write("index.md", "# Start")
    project.write("styles/b.css", ".second {}")
    project.write("styles/a.css", ".first {}")
    theme = {"name": "material", "custom_dir": str(PACKAGES / "forward_pass" / "overrides")}
    assert project.build("theme", theme=theme, nav=[{"Lesson": ["index.md"]}]).returncode == 0

    page = project.read("index.html")
    assert 'role="dialog" aria-label="Search"' in page
    assert re.search(r'for="__drawer">\s*<span class="menu-button" role="button"', page)

    (styles,) = re.findall(r"assets/site\.\w+\.css", page)
    assert project.read(styles) == ".first {}\n.second {}"
    assert not project.find("styles/*") + project.find("**/*.map") + project.find("**/lunr*")


def test_an_override_that_misses_stops_the_build(project):
    overrides = shutil.copytree(PACKAGES / "forward_pass/overrides", project.folder / "overrides")
    (overrides / "partials/search.html").write_text("<div>Another kind of search</div>")
    project.write("index.md", "# Start")
    run = project.build("theme", theme={"name": "material", "custom_dir": "overrides"})
    assert run.returncode
    assert """no longer has 'role="dialog"'""" in run.stderr
