import pytest

from tests.browser.keeping.small_site import MOVES, files
from tests.support.server import Host
from tests.support.sites import build_site


@pytest.fixture(scope="session")
def first_edition(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("first"), files(1), package="course")


@pytest.fixture(scope="session")
def second_edition(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("second"), files(2), package="course", moved=MOVES)


@pytest.fixture
def host(first_edition):
    with Host(first_edition) as host:
        yield host


@pytest.fixture
def without_python(host):
    """Spares the tests that run nothing the cost of starting Python on every page load."""
    host.refuse = lambda path: "/livecells/worker." in path
    return host
