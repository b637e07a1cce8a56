"""The tests of the board's modules that need no page. Node runs them."""

import subprocess
from pathlib import Path

import pytest


def case(path):
    tries_random_actions = path.name == "nothing_lost.test.js"
    return pytest.param(path, id=path.name, marks=pytest.mark.slow if tries_random_actions else ())


@pytest.mark.parametrize(
    "path", [case(path) for path in sorted(Path(__file__).parent.glob("*.test.js"))]
)
def test_in_node(path):
    done = subprocess.run(["node", "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
