"""NumPy in the browser gives the desktop's whole numbers, and prints them the same way."""

import json
import random

import numpy as np
import pytest

from livecells.packing.reporting import PackingError
from livecells.packing.whole_numbers import widen_core

EXPRESSIONS = """
np.arange(1, 100_001).sum(); np.prod([4096, 4096, 8, 32]); np.array(-1); np.int_(2) ** 40
np.square(100_000); np.negative(3); np.power(10, 12); np.multiply(10**5, 10**5); np.abs(-2**31)
np.dot([10**5], [10**5]); np.outer([10**5], [10**5, 1]); np.array([2**63]); np.array([2**70])
np.dtype(int); np.dtype("int"); np.dtype(np.uint); np.iinfo(int).max; np.result_type(3, True)
np.array([1, 2], np.int32); np.array([1, 2], "int32") + 1; np.ones(2, np.int32).sum()
np.full(3, 255, np.uint8).cumprod(); np.full(9, 100, np.int8).prod(); np.array([True]).sum()
np.ones(2, np.int16).sum(); np.ones(2, np.uint16).sum(); np.bincount([1]).sum()
np.ones(2, np.uint32).sum(); np.ones(2, np.uint64).sum(); np.ones(2, np.float32).sum()
np.ones(2, np.uint8) + 1; np.ones(2, np.float32) * 3; np.True_ * 10**12; np.int8(1) + 1
np.trace(np.full((2, 2), 2**30)); np.einsum("i,i", [10**5], [10**5]); np.vander([10**4], 4)
np.linspace(0, 10**10, 3, dtype=int); np.indices([2]); np.mgrid[:2, :2]; np.r_[1:3, 7]
np.fromiter([10**10], int); np.array(["10000000000"]).astype(int); np.loadtxt(["1 2"], int)
np.genfromtxt(["1 2"], dtype=None); np.matrix([[10**5]]) ** 2
np.ma.array([1, 2], mask=[0, 1]).sum()
np.linalg.matrix_power([[1, 1], [1, 0]], 80); np.linalg.norm([3, 4]); np.polyval([1, 0, 0], 10**6)
np.linalg.inv([[2]]); np.fft.fftfreq(4); np.fft.fftshift([1, 2, 3]); np.lcm(10**6 + 3, 10**6)
np.left_shift(1, 40); np.ldexp(1.0, np.array([3])); np.round(1234, -2); np.binary_repr(5)
np.arange(2).astype("M8[D]"); np.strings.multiply(["ab"], np.array([2]))
np.strings.center(["a"], np.array([3])); np.strings.replace(["aa"], "a", "b", np.array([1]))
np.strings.find(["ab"], "b", np.array([0])); np.strings.slice(["abc"], np.array([1]))
np.busday_offset("2020-01-01", np.array([3])); np.packbits(np.array([1, 0, 1]))
seeded().randint(0, 10**5, 3) ** 2; seeded().randint(10**12); seeded().randint(5)
seeded().permutation(4); seeded().choice(np.array([5, 6]), 3); seeded().choice(5, 3)
seeded().binomial(np.array([9, 9]), 0.5); seeded().multinomial(np.array(5), [0.5, 0.5])
seeded().randint(np.array([5, 9])); seeded().rand(*np.array([1, 1]))
np.random.RandomState(0).randint(9, size=2); seeded().randint(9, size=2, dtype=np.int32)
seeded().poisson(10**5, 2) ** 2; seeded().choice(3); seeded().choice(np.int32([1, 2]), 2)
rng().integers(0, 10**5, 3) ** 2; rng().permutation(4); rng().choice(9, 3, replace=False)
rng().binomial(np.array([9]), 0.5); rng().multinomial(np.array([5]), [0.5, 0.5])
rng().choice(np.arange(5), 2, p=np.full(5, 0.2)); rng().normal(size=np.array([1, 1]))
"""
# `i` is a shuffle of 0 to 3, as any code would make it, and is used where NumPy wants indices.
WITH_INDICES = """
x[i]; x[i[0]]; x.take(i); np.repeat(x, i); np.bincount(i); np.choose(i, [x, x, -x, x])
np.add.reduceat(x, i); np.add.reduceat(x, (x > 0).cumsum() // 2); np.partition(x, i)
np.argpartition(x, i); np.searchsorted(x, x, sorter=np.argsort(x).astype(int)); np.delete(x, i[:2])
np.insert(x, i, 7); np.split(x, np.sort(i)); np.roll(x, i[0]); np.pad(x, i[:2])
np.tile(x, i[:2] + 1)
np.unravel_index(i, (2, 2)); np.ravel_multi_index((i, i), (4, 4)); np.take_along_axis(x, i, 0)
np.eye(4, dtype=int)[i]; x[np.ix_(i)]; np.zeros(i + 1).shape; np.zeros(i + 1).transpose(i).shape
(np.put(x, i, i), x); (np.add.at(x, i, 10**10), x); (np.put_along_axis(x, i, 1, 0), x)
np.unique(x, return_counts=True, return_inverse=True); np.argsort(x); np.nonzero(x)
np.append(np.argsort(x), 10**10)
np.lexsort([x, i])
np.histogram(x, 2); np.histogram2d(x, i, 2)[0]; np.digitize(x, np.sort(x)); np.isin(i, [1, 2])
np.percentile(x, 25); np.median(x); np.quantile(x, 0.5, method="lower"); np.gradient(x); np.diff(x)
np.triu_indices(i[0]); np.tri(i[0], dtype=int); np.diag(x, i[0]); np.interp(i, np.sort(x), x)
np.cov(x, fweights=i + 1).round(); np.kron(x, i); np.convolve(x, x); np.cross(x[:3], x[1:])
np.select([x > 0], [10**10], 1); np.vectorize(int)(x); np.meshgrid(i, x); np.array_split(x, 3)
"""
SOURCES = [
    "np.array({n})",
    "np.asarray(tuple({n}))",
    "np.array({n}, float).astype(int)",
    "np.array({n}, dtype=int)",
    "np.arange({k}, {k} + 4)",
    "np.full(4, {k})",
    "np.ones(4, int) * {k}",
    "(np.array({n}) > 0) * {k}",
    "np.where(np.array({n}) > 0, {k}, -1)",
    "np.concatenate([{n}[:2], {n}[2:]])",
    "np.abs({n})",
    "np.maximum({n}, 0)",
    "np.cumsum({n})",
    "np.repeat({k}, 4)",
    "np.zeros_like({n}) + {k}",
]
USES = [
    "({} * {})",
    "({} @ {})",
    "np.outer({}, {}).sum(axis=0)",
    "({} ** 3 - {})",
    "np.cumprod({}[:3]) // 7 + {}[0]",
    "({}.sum() * {}.max())",
    "({} << 20) % ({} * {k} + 1)",
    "np.stack([{}, {}]).prod(axis=0).tolist()",
]
EVALUATE = """
import json, numpy as np
def seeded():
    np.random.seed(0)
    return np.random
def rng():
    return np.random.default_rng(0)
def shown(expression):
    try:
        own = dict(x=np.array([70_000, -3, 90_000, 5]), i=np.array([2, 0, 3, 1]))
        return repr(eval(expression, globals() | own))
    except Exception as error:
        return f"{type(error).__name__}: {error}"
"""


def generated(count):
    rng = random.Random(0)

    def source():
        numbers = [rng.randint(-(10**6), 10**6) for _ in range(4)]
        return f"({rng.choice(SOURCES).format(n=numbers, k=rng.randint(50_000, 10**6))})"

    return [rng.choice(USES).format(source(), source(), k=rng.randint(2, 9)) for _ in range(count)]


def test_the_browser_gives_the_desktops_answers(cell):
    listed = (EXPRESSIONS + WITH_INDICES).replace("\n", ";").split(";")
    expressions = [*filter(None, map(str.strip, listed)), *generated(300)]
    exec(EVALUATE, desktop := {})
    with np.errstate(all="ignore"):
        wanted = {expression: desktop["shown"](expression) for expression in expressions}
    assert not [text for text in wanted.values() if "Error" in text]
    code = f"{EVALUATE}print(json.dumps({{e: shown(e) for e in {expressions!r}}}))"
    found = json.loads(cell.run(code))
    assert {e: (found[e], wanted[e]) for e in expressions if found[e] != wanted[e]} == {}


def test_matplotlib_takes_them(cell, needs_matplotlib):
    code = """\
import matplotlib.pyplot as plt, numpy as np
n, grid = np.arange(1, 5), np.arange(16).reshape(4, 4)
_, axes = plt.subplots(3, 4)
a = iter(axes.flat)
next(a).bar(n, n * 10**10); next(a).hist(n, n); next(a).imshow(grid); next(a).contourf(grid)
next(a).scatter(n, n, c=n, s=n); next(a).pcolormesh(grid); next(a).pie(n); next(a).boxplot(n)
next(a).tripcolor([0, 1, 0, 1], [0, 0, 1, 1], np.array([[0, 1, 2], [1, 2, 3]]), n)
next(a).hexbin(n, n, gridsize=3); next(a).quiver(n, n, n, n); next(a).semilogy(n, 10**(3 * n));"""
    assert (cell.run(code), cell.state) == ("", "done")
    assert cell.output.locator("img").count() == 1


def test_packing_stops_if_numpy_is_another_build():
    with pytest.raises(PackingError, match="NumPy has changed"):
        widen_core(bytes(5_000_000))
