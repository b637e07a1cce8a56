import pytest
from hypothesis import settings

from tools.harness.notebooks import install_wheel

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The environment of a program that uses the wheel, away from the checkout."""
    return install_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(autouse=True)
def every_part_is_drawn(caplog):
    """A part of a picture that raises is only logged, and must still fail a test."""
    yield
    assert [
        r.exc_info[1] for r in caplog.get_records("call") if r.name == "teaching.optional"
    ] == []


def pytest_addoption(parser):
    parser.addoption("--accept", action="store_true", help="write the snapshots that differ again")
    parser.addoption("--quick", action="store_true", help="leave out browsers and slow tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: it starts servers or tries very many cases")


def pytest_collection_modifyitems(config, items):
    """`--accept` runs only the snapshots, and `--quick` only what needs no browser and is fast."""
    if config.getoption("accept"):
        kept = [item for item in items if item.path.parent.name == "snapshots"]
    elif config.getoption("quick"):
        kept = [item for item in items if not _is_slow(item)]
    else:
        return
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def _is_slow(item):
    return item.path.parent.name == "browser" or item.get_closest_marker("slow") is not None
