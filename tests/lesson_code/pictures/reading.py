"""Read a picture back from its SVG."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
from matplotlib.image import imread

SVG = "{http://www.w3.org/2000/svg}"


def root(picture):
    return ElementTree.fromstring(picture._repr_svg_())


def size(picture):
    return [root(picture).get(name) for name in ("viewBox", "width", "height")]


def placed(picture):
    """Each text with its x and y, from the top down and then from the left."""
    found = root(picture).iter(SVG + "text")
    spots = [(text.text, float(text.get("x")), float(text.get("y"))) for text in found]
    return sorted(spots, key=lambda spot: (spot[2], spot[1]))


def texts(picture):
    return [text for text, _, _ in placed(picture)]


def beside(picture, symbol):
    """The text just right of each place where the symbol stands, from left to right."""
    spots = placed(picture)
    return [
        min((x2, text) for text, x2, y2 in spots if y2 == y and x2 > x)[1]
        for x, y in sorted((x, y) for text, x, y in spots if text == symbol)
    ]


def value(text):
    return float(text.split()[0].replace("−", "-").rstrip("%"))


def outlines(picture, *styles):
    """The numbers of each outline whose style has all these parts."""
    return [
        [float(number) for number in re.findall(r"-?\d+\.?\d*", outline)]
        for path in root(picture).iter(SVG + "path")
        if all(part in path.get("style") + ";" for part in styles)
        for outline in path.get("d").split("M")[1:]
    ]


def images(picture):
    """Each embedded PNG as rows of RGBA, decoded by another library."""
    addresses = (image.get("href") for image in root(picture).iter(SVG + "image"))
    return [np.asarray(imread(io.BytesIO(base64.b64decode(a.split(",")[1])))) for a in addresses]
