"""What holds for every picture, whatever it is given."""

import re

import numpy as np
import pytest

import lesson_code as lc
from lesson_code import pictures as pic
from tests.lesson_code.pictures.gallery import CORNERS, PEACH, WIDTHS, gallery
from tests.lesson_code.pictures.reading import SVG, handles, placed, root, texts

GALLERY = gallery()
GEOMETRY = ("d", "x", "y", "width", "height", "textLength", "transform")
MARKUP = '<b a="1">&'


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", GALLERY)
def test_a_picture_is_plain_svg_with_a_text_alternative(name, width):
    picture = GALLERY[name]
    svg, role = root(picture, width), "group" if handles(picture, width) else "img"
    assert (svg.get("role"), svg.get("aria-label")) == (role, repr(picture))
    assert float(svg.get("width")) <= width
    assert len(handles(picture, width)) == len(svg.findall(".//*[@data-handle][@aria-label]"))
    assert len(repr(picture)) < 8000
    elements = list(svg.iter())
    assert len(elements) < 220
    assert {e.tag.removeprefix(SVG) for e in elements} <= {"svg", "g", "path", "text", "image"}
    for element in elements[1:]:
        geometry = " ".join(v for k, v in element.items() if k in GEOMETRY)
        assert not re.search(r"nan|inf|--|\d{6}", geometry)
    assert not any(re.search(r"-\d|−0(\.0*)?(?![.\d])", text) for text in texts(picture, width))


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


def test_pictures_share_a_row_where_there_is_room():
    pair = pic.side_by_side(*(pic.draw_neuron(x, 1, 0, title=x) for x in (5, 7)))
    for width, is_row in [(800, True), (360, False)]:
        (_, x1, y1), (_, x2, y2) = (next(s for s in placed(pair, width) if s[0] == t) for t in "57")
        assert (x2 > x1 + 300, y2 > y1 + 100) == (is_row, not is_row)
        assert float(root(pair, width).get("width")) == width


def test_zoom_enlarges_type_on_a_wide_screen_and_never_overflows():
    def scale(zoom, width):
        svg = root(pic.draw_neuron(1, 1, 0, zoom=zoom), width)
        return float(svg.get("width")) / float(svg.get("viewBox").split()[2])

    assert scale(1.3, 800) == pytest.approx(1.3 * scale(1, 800), rel=0.01)
    assert scale(3, 300) == 1


def test_a_picture_made_from_svg_shows_that_svg():
    picture = pic.Picture("<svg/>", "Nothing.")
    assert (picture.svg, picture._repr_svg_at_(300), repr(picture)) == ("<svg/>",) * 2 + (
        "Nothing.",
    )


def test_a_picture_shows_the_numbers_as_they_were_when_it_was_made():
    network, x = lc.tiny_mlp(), np.array([1, 0.5])
    pictures = [pic.draw_network(network, x), pic.draw_matrix(network.layers[0], x)]
    before = [picture.svg for picture in pictures]
    network.layers[0].W[:], network.layers[0].b[:], x[:] = 7, 7, 7
    assert [picture.svg for picture in pictures] == before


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
        (lambda: pic.draw_neuron(1, 1, 0, handles={"bias": "b"}), "keys are among"),
        (lambda: pic.draw_neuron([1, 2], [1, 2], 0, handles={"w": ["w"]}), "2 labels for w"),
        (lambda: pic.draw_neuron(1, 1, 0, zoom=0), "above 0"),
        (lambda: pic.draw_fruit(lc.tiny_mlp(), [1, 2]), "3 numbers"),
        (lambda: pic.draw_fruit(lc.fruit_net(), PEACH, 9), "0 to 8, not 9"),
        (lambda: pic.draw_neuron_map([1, 1], 0, CORNERS, [0, 1]), "each of the 4 points"),
        (lambda: pic.draw_bending(lc.fruit_net().layers[0], CORNERS, [0, 1, 1, 0]), "2 neurons"),
        (lambda: pic.draw_bending(lc.xor_net().layers[0], CORNERS, [0] * 4), "some of each"),
        (lambda: pic.side_by_side([pic.draw_neuron(1, 1, 0)]), "one an argument"),
        (lambda: pic.side_by_side(pic.draw_neuron(1, 1, 0), shares=(1, 2)), "for each picture"),
        (lambda: pic.draw_activation(), "1 to 10 activations"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()
