"""Write lesson_code/data/: scikit-learn's digits, and a network trained to read them.

The network learns from the training images, warped copies of them, and made-up pen strokes,
since a mouse or a finger doesn't write like a pen on a form. Everything is seeded.
Run with --validate to try a change: that scores part of the training images and writes nothing,
so the held-out images play no part in any choice.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy import interpolate, ndimage
from sklearn import datasets, model_selection

import lesson_code as lc
from lesson_code.worked.digits import N_HELD_OUT

DATA = Path(lc.__file__).parent / "data"
SIZES = (64, 16, 10)
STEPS = 30_000
BATCH = (96, 64, 96)  # real images, warped images and drawings in each step
N_MADE = 30_000  # of warped images, and again of drawings
LEARNING_RATE = 0.05
WEIGHT_DECAY = 3e-4

# Model-made ways to write each digit. A point is two figures, x then y, on a grid from 0 to 9.
# A smooth curve joins the points; a comma is a corner, and a bar lifts the pen.
SHAPES = {
    0: ["40 12 05 18 49 78 85 72 40", "60 21 04 18 49 87 83 50 21", "30 03 07 39 77 83 61"],
    1: ["40 49", "50 44 49", "22 50, 50 59", "13 60, 60 69", "31 40, 40 49",
        "22 40, 40 49 | 19 79", "21 50, 50 59 | 29 89", "40 49 | 29 69"],
    2: ["12 30 60 72 55 19, 19 89", "11 40 71 64 09, 09 48 89", "00 70, 70 09, 09 89",
        "12 40 72 66 39 08 26 57 89", "23 11 40 72 45 17 19, 19 88", "10 50 62 19, 19 99",
        "00 80, 80 84, 84 04, 04 09, 09 89"],
    3: ["11 40 71 63 34, 34 75 77 49 08", "10 70, 70 34, 34 75 77 49 18",
        "10 50 62 24, 24 65 77 59 09", "12 30 60 62 43, 43 85 88 49 17",
        "00 80, 80 89, 89 09 | 24 84", "11 40 72 45, 45 76 68 39 18"],
    4: ["60 06, 06 96 | 60 69", "10 05, 05 85 | 60 69", "30 06, 06 86 | 63 69",
        "00 04, 04 74 | 70 79", "10 13 35 74 | 70 69", "50 05, 05 95 | 50 59",
        "40 17, 17 97 | 64 59", "20 04, 04 94 | 71 69", "70 07, 07 97 | 70 79"],
    5: ["80 20, 20 14, 14 53 86 68 39 08", "70 10, 10 14, 14 54 76 59 19",
        "20 13, 13 54 77 49 17 | 20 90", "80 00, 00 04, 04 84, 84 89, 89 09",
        "80 30 12 34 75 78 39 08", "80 10, 10 15, 15 44 75 78 49 18"],
    6: ["60 22 06 29 69 86 54 16", "50 14 17 49 77 55 17", "71 50 12 06 39 78 75 44 06",
        "20 04 18 59 87 65 36 39", "60 24 17 39 68 66 36 17",
        "80 00, 00 09, 09 89, 89 84, 84 04"],
    7: ["00 80, 80 39", "00 80, 80 39 | 25 85", "02 00, 00 80, 80 59", "00 70, 70 69",
        "01 40 80, 80 54 49", "10 41 80, 80 29", "00 70, 70 59 | 34 94", "00 80, 80 19"],
    8: ["44 12 40 72 44 | 44 07 49 87 44", "71 40 11 34 66 78 49 18 26 53 71",
        "60 20 12 55 77 59 19 16 44 81", "43 21 40 61 43 15 18 49 78 75 43",
        "45 13 11 40 71 73 45 | 45 17 28 49 68 77 45",
        "00 80, 80 89, 89 09, 09 00 | 04 84"],
    9: ["71 40 11 13 44 72, 71 79", "72 50 11 13 45 73, 72 76 59 18", "81 40 12 24 63 81, 81 49",
        "70 30 02 24 72, 70 75 68 39", "74 34 12 40 72 75 49", "62 40 11 23 62, 61 69",
        "84 04, 04 00, 00 80, 80 89, 89 09"],
}  # fmt: skip


def write_digits() -> None:
    pixels, labels = datasets.load_digits(return_X_y=True)
    parts = model_selection.train_test_split(
        np.arange(len(labels)), test_size=N_HELD_OUT, stratify=labels, random_state=0
    )
    lines = [
        f"{labels[i]}{''.join(chr(ord('a') + int(count)) for count in pixels[i])}\n"
        for i in np.concatenate(parts)
    ]
    (DATA / "digits.txt").write_text("".join(lines))


def drawn(shape: str, random: np.random.Generator) -> np.ndarray:
    """The pixels of one shape, written with a random lean, bend and shake."""
    shake = random.normal(0, random.uniform(0, 0.45), (10, 10, 2))
    lean, tilt, bend, sag = random.normal([-0.06, 0, 0, 0], [0.17, 0.1, 0.015, 0.025])
    width = random.uniform(0.45, 1.15)
    strokes = []
    for stroke in shape.split("|"):
        curves = []
        for curve in stroke.split(","):
            knots = np.array([[int(x), int(y)] for x, y in map(tuple, curve.split())])
            knots = knots + shake[knots[:, 0], knots[:, 1]] - 4.5
            spline = interpolate.CubicSpline(np.linspace(0, 1, len(knots)), knots)
            curves.append(spline(np.linspace(0, 1, 4 * len(knots))))
        x, y = np.concatenate(curves).T
        x = width * x
        strokes.append(np.column_stack([x + lean * y + bend * y**2, y + tilt * x + sag * y**2]))
    return lc.strokes_to_pixels(strokes)


def warped(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    matrix = np.eye(2) + random.normal(0, [[0.04, 0.06], [0.1, 0.08]])
    offset = 3.5 - matrix @ [3.5, 3.5] + random.normal(0, 0.25, 2)
    image = ndimage.affine_transform(pixels.reshape(8, 8), matrix, offset, mode="grid-constant")
    return np.ravel(image.clip(0, 1))


def fit(X: np.ndarray, labels: np.ndarray) -> lc.Network:
    """Gradient descent on small batches, with momentum and a learning rate that fades to 0."""
    random = np.random.default_rng(0)
    chosen, digits = random.integers(len(X), size=N_MADE), np.arange(N_MADE) % 10
    sources = [
        (X, labels),
        (np.array([warped(X[i], random) for i in chosen]), labels[chosen]),
        (np.array([drawn(random.choice(SHAPES[d]), random) for d in digits.tolist()]), digits),
    ]
    network = lc.random_network(SIZES)
    parts = [part for layer in network.layers for part in (layer.W, layer.b)]
    moves = [np.zeros_like(part) for part in parts]
    for rate in np.linspace(LEARNING_RATE, 0, STEPS):
        batch = []
        for (images, classes), size in zip(sources, BATCH, strict=True):
            rows = random.integers(len(images), size=size)
            batch.append((images[rows], classes[rows]))
        found = lc.gradients(network, *map(np.concatenate, zip(*batch, strict=True)))
        slopes = [slope for gradient in found for slope in gradient]
        for part, move, slope in zip(parts, moves, slopes, strict=True):
            move[:] = 0.9 * move - rate * (slope + WEIGHT_DECAY * part)
            part += move
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true", help="score without writing anything")
    if parser.parse_args().validate:
        X, labels, _, _ = lc.load_digits()
        network = fit(X[N_HELD_OUT:], labels[N_HELD_OUT:])
        print(f"validation: {lc.accuracy(network, X[:N_HELD_OUT], labels[:N_HELD_OUT]):.1%}")
        return
    write_digits()
    X, labels, X_test, labels_test = lc.load_digits()
    weights = [
        {"W": layer.W.round(3).tolist(), "b": layer.b.round(3).tolist()}
        for layer in fit(X, labels).layers
    ]
    (DATA / "digit_reader.json").write_text(json.dumps(weights, separators=(",", ":")) + "\n")
    print(f"held out: {lc.accuracy(lc.digit_reader(), X_test, labels_test):.1%}")


if __name__ == "__main__":
    main()
