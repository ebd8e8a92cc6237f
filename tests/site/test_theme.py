import re

from forward_pass import PACKAGES


def test_the_theme_is_named_for_screen_readers_and_carries_nothing_unused(project):
    project.write("index.md", "# Start")
    project.write("styles/b.css", ".second {}")
    project.write("styles/a.css", ".first {}")
    theme = {"name": "material", "custom_dir": str(PACKAGES / "forward_pass" / "overrides")}
    assert project.build("theme", theme=theme, nav=[{"Lesson": ["index.md"]}]).returncode == 0

    # The overrides patch Material's own markup, so a new Material could make them miss.
    page = project.read("index.html")
    assert 'role="dialog" aria-label="Search"' in page
    assert re.search(r'for="__drawer">\s*<span class="menu-button" role="button"', page)
    (palette,) = project.find("assets/stylesheets/palette.*")
    assert "data-md-color-switching" not in palette.read_text(encoding="utf-8")

    (styles,) = re.findall(r"assets/site\.\w+\.css", page)
    assert project.read(styles) == ".first {}\n.second {}"
    assert not project.find("styles/*") + project.find("**/*.map") + project.find("**/lunr*")
