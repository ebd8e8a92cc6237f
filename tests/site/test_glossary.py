import json
import re

import pytest
from markdown import markdown
from mkdocs.exceptions import PluginError
from turbohtml import parse_fragment

from forward_pass.hooks.glossary import Glossary

TERMS = """
bias, biases
:   The number $b$ that a [neuron](index.md) adds.

unit
:   A neuron.

dead unit
:   A unit that is always off.
"""


def glossary(text=TERMS):
    return Glossary(markdown(text, extensions=["def_list"]))


def marked(html):
    return re.findall(r'aria-describedby="term-(.*?)">(.*?)<', glossary().annotate(html), re.DOTALL)


def test_only_the_first_use_is_marked_whichever_variant_it_is():
    assert marked("<p>Biases, a bias, units</p><p>unit</p>") == [
        ("bias", "Biases"),
        ("unit", "units"),
    ]


def test_the_longest_term_wins_even_across_lines():
    assert marked("<p>a dead\nunit, a dead unit</p>") == [("dead-unit", "dead\nunit")]


def test_part_of_a_word_is_not_a_term():
    assert marked("<p>unbiased unity, bias-free</p>") == []


@pytest.mark.parametrize(
    "html",
    [
        "<h2>bias</h2>",
        "<code>bias</code>",
        '<a href="x"><em>bias</em></a>',
        "<math><mtext>bias</mtext></math>",
        '<img alt="a > bias">',
        "<!-- > bias -->",
        '<div data-cell="a"><div></div>bias</div>',
        '<form data-question="a"><input>bias</form>',
    ],
)
def test_only_prose_is_marked(html):
    before, _, after = glossary().annotate(f"{html}<p>bias</p>").partition('<p><span class="term"')
    assert after
    assert before == parse_fragment(html).inner_html


def test_a_term_defined_twice_is_an_error():
    with pytest.raises(PluginError, match="'biases' twice"):
        glossary(TERMS + "\nBiases\n:   Again.")


def test_lesson_pages_get_typeset_definitions_and_other_pages_none(project):
    project.write("glossary.md", TERMS)
    project.write("index.md", "A bias.")
    project.write("manual.md", "A bias.")
    nav = [{"Lesson": ["index.md"]}, {"Other": ["glossary.md", "manual.md"]}]
    assert project.build("glossary", nav=nav).returncode == 0
    (tip,) = re.findall(r'id="term-bias".*?>(.*?)</div>', project.read("index.html"))
    assert tip == "The number <math><mi>b</mi></math> that a neuron adds."
    assert "term-bias" not in project.read("manual/index.html")
    assert project.read("search/search_index.json").count("adds") == 1


def test_each_term_has_an_anchor_and_a_search_entry(project):
    project.write("glossary.md", "# Glossary\n" + TERMS)
    project.write("index.md", "[Dead](glossary.md#dead-unit)")
    run = project.build("glossary", validation={"anchors": "warn"})
    assert run.returncode == 0, run.stderr
    assert '<dt id="dead-unit">' in project.read("glossary/index.html")
    entries = json.loads(project.read("search/search_index.json"))["docs"]
    found = {e["location"]: e for e in entries if "always off" in e["text"] or "adds" in e["text"]}
    assert list(found) == ["glossary/#bias", "glossary/#dead-unit"]
    assert found["glossary/#bias"]["title"] == "bias, biases"
