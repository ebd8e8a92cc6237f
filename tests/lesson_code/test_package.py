import doctest
import importlib
import inspect
import subprocess
import sys

import pytest

import lesson_code as lc


@pytest.mark.parametrize("name", [name for name in lc.__all__ if name != "FRUITS"])
def test_each_public_name_has_a_doctest_that_passes(name):
    thing = getattr(lc, name)
    module = importlib.import_module(thing.__module__)
    found = {test.name: test for test in doctest.DocTestFinder().find(module)}
    failed, attempted = doctest.DocTestRunner().run(found[f"{module.__name__}.{name}"])
    assert (failed, attempted > 0) == (0, True)


def test_importing_loads_nothing_that_numpy_does_not():
    script = (
        "import sys, numpy; before = set(sys.modules); import lesson_code; "
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in loaded} == {"lesson_code"}
    assert "lesson_code.pictures" not in loaded


def test_an_activation_shows_its_own_source():
    assert "np.maximum(z, 0)" in inspect.getsource(lc.relu)


def test_layers_and_networks_draw_themselves():
    network = lc.fruit_net()
    assert "banana" in network._repr_svg_()
    assert network.layers[0]._repr_svg_().startswith("<svg")
