"""Read a picture back from its SVG."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
from matplotlib.image import imread

SVG = "{http://www.w3.org/2000/svg}"


def root(picture, width=None):
    return ElementTree.fromstring(picture._repr_svg_at_(width) if width else picture._repr_svg_())


def handles(picture, width=None):
    """Each handle's attributes, by its name."""
    found = root(picture, width).iterfind(".//*[@data-handle]")
    return {part.get("data-handle"): part.attrib for part in found}


def size(picture):
    return [root(picture).get(name) for name in ("viewBox", "width", "height")]


def _spots(element, left=0, top=0):
    across, down = map(float, re.findall(r"-?[\d.]+", element.get("transform", "0 0")))
    if element.tag == SVG + "text":
        yield element.text, left + float(element.get("x")), top + float(element.get("y"))
    for child in element:
        yield from _spots(child, left + across, top + down)


def placed(picture, width=None):
    """Each text with its x and y, from the top down and then from the left."""
    return sorted(_spots(root(picture, width)), key=lambda spot: (spot[2], spot[1]))


def texts(picture, width=None):
    return [text for text, _, _ in placed(picture, width)]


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
