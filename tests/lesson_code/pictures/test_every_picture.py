"""What holds for every picture, whatever it is given."""

import re

import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.gallery import PEACH, gallery
from tests.lesson_code.pictures.reading import SVG, root, texts

GALLERY = gallery()
MARKUP = '<b a="1">&'


@pytest.mark.parametrize("name", GALLERY)
def test_a_picture_is_plain_svg_with_a_text_alternative(name):
    picture = GALLERY[name]
    svg = root(picture)
    assert (svg.get("role"), svg.get("aria-label")) == ("img", repr(picture))
    assert len(repr(picture)) < 8000
    elements = list(svg.iter())
    assert len(elements) < 220
    assert {e.tag.removeprefix(SVG) for e in elements} <= {"svg", "g", "path", "text", "image"}
    for element in elements[1:]:
        geometry = " ".join(v for k, v in element.items() if k not in ("href", "style"))
        assert not re.search(r"nan|inf|--|\d{6}", geometry)
    assert not any(re.search(r"-\d|−0(\.0*)?(?![.\d])", text) for text in texts(picture))


def test_labels_stay_text():
    network = lc.Network(lc.fruit_net().layers, ["<i>", "&", "\0"], ["<b>", '"', "\ud800"])
    assert {"<i>", "&", "<b>", '"'} <= set(texts(pic.draw_network(network, PEACH)))
    for picture in [
        pic.draw_pixels([1], title=MARKUP),
        pic.draw_bars({MARKUP: [1]}),
        pic.draw_probabilities([1], [MARKUP]),
        pic.draw_curves([0, 1], [0, 1], x_label=MARKUP),
    ]:
        assert MARKUP in texts(picture)
        assert MARKUP in root(picture).get("aria-label")


def test_a_network_or_layer_shows_itself():
    network = lc.tiny_mlp()
    assert {"0.8", "−0.5", "0.9"} <= set(texts(network))
    assert {"0.4", "0.9"} <= set(texts(network.layers[1]))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: pic.draw_network(lc.fruit_net(), [PEACH, PEACH]), r"one row.*\(2, 3\)"),
        (lambda: pic.draw_network(lc.fruit_net(), PEACH, focus=7), "0 to 6, not 7"),
        (lambda: pic.draw_network(lc.fruit_net(), PEACH, focus=(1, 3)), "0 to 2, not 3"),
        (lambda: pic.draw_network(lc.fruit_net(), PEACH, step=-1), "can't be -1"),
        (lambda: pic.draw_network(lc.fruit_net(), step=1), "give it an input"),
        (lambda: pic.draw_network(lc.fruit_net), "Network or a Layer, not function"),
        (lambda: pic.draw_matrix(lc.fruit_net(), PEACH), "one Layer"),
        (lambda: pic.draw_matrix(lc.fruit_net().layers[0], PEACH, 4), "0 to 3, not 4"),
        (lambda: pic.draw_boundary(lc.fruit_net()), "2 inputs.*takes 3"),
        (lambda: pic.draw_boundary(lc.xor_net(), [[0, 0]], [2]), "from 0 to 1"),
        (lambda: pic.draw_boundary(lc.xor_net(), [[0, 0]], [0, 1]), "2 labels for 1 point"),
        (lambda: pic.draw_heat_maps(lc.xor_net(), limits=(1, 1)), "the lower first"),
        (lambda: pic.draw_curves([1, 2], [1, 2, 3]), r"\(2,\).*\(3,\)"),
        (lambda: pic.draw_curves([1], [1], log=True, y_range=(0, 1)), "above 0"),
        (lambda: pic.draw_probabilities([1], "ab"), "2 names for 1 value"),
        (lambda: pic.draw_bars({"a": [1], "b": [1, 2]}), "same length"),
        (lambda: pic.draw_pixels([1, 2, 3]), r"\(3,\)"),
        (lambda: pic.draw_activation(), "1 to 10 activations"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()
