"""The built site carries the licences of what it redistributes."""

import json
import re
from pathlib import Path

import material

from livecells.packing.wheels import PINS
from tests.support.sites import ROOT


def sections(text):
    parts = re.split(r"\n\n={78}\n(.*)\n={78}\n\n", text)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_a_page_can_link_to_the_licences_of_all_that_is_bundled(author):
    files = {
        "docs/index.md": "[Licences](licences.txt)",
        "shapes/__init__.py": "",
        "shapes/CREDIT.md": "The shapes are Euclid’s.",
        "data/LICENSE": "The data is free.",
    }
    author.build(files, package="shapes", extra_packages=["idna"], data_files=["data"])
    found = sections(author.read("licences.txt"))
    by_name = {name.split()[0]: text for name, text in found.items()}
    assert "Euclid’s" in by_name["shapes"]
    assert "The data is free." in by_name["Data"]
    assert "Redistribution and use" in by_name["idna"]
    assert "The Forward Pass contributors" in by_name["livecells,"]
    assert "Python Software Foundation" in by_name["Pyodide"]
    for title in ["Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE"]:
        assert title in by_name["Standard"]
    for wheel in (*PINS["numpy"], *PINS["plotting"]):
        assert len(found[" ".join(wheel.split("-")[:2])]) > 500

    # What the scripts import is listed, with what that imports in turn; our tools are not.
    assert (ROOT / "node_modules/@lezer/lr/LICENSE").read_text().strip() in by_name["@lezer/lr"]
    assert {"@codemirror/view", "dompurify"} <= by_name.keys()
    assert not {"esbuild", "typescript", "axe-core"} & by_name.keys()

    # Material's source maps say what it has bundled.
    maps = Path(material.__file__).parent.glob("templates/assets/**/*.map")
    sources = " ".join(name for path in maps for name in json.loads(path.read_bytes())["sources"])
    parts = set(re.findall(r"node_modules/([\w-]+)", sources))
    assert parts
    assert parts <= set(re.findall(r"(?m)^  ([\w-]+): ", by_name["mkdocs-material"]))


def test_the_lesson_credits_its_digits_and_its_font(lesson_site):
    text = (lesson_site / "licences.txt").read_text("utf-8")
    assert "Alpaydin" in sections(text)["lesson_code"]
    assert "STIX Two Math" in sections(text)["Fonts and other assets"]
