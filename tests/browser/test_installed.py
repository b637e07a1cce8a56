"""The wheel, installed away from the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tools.harness.driving import free_port, running
from tools.harness.samples import THREE_POINTS

PROGRAM = """
import importlib, pkgutil, sys
path = list(sys.path)
import geometry, kernel_geometry as kg
from kernel_geometry.solvers.hard_margin import hard_margin
result = kg.solve("a.json")
result.save("a.pdf"), result.plotly(), kg.board(result)
assert "streamlit" not in sys.modules
for module in pkgutil.walk_packages(kg.__path__, "kernel_geometry."):
    importlib.import_module(module.name)
assert sys.path == path and not {"scenes", "solvers", "pages", "ui", "api"} & set(sys.modules)
print(geometry.OWNER, *hard_margin(result.points, result.labels).w.round(6), *result.w.round(6))
"""


def test_the_package_keeps_to_its_own_name_beside_a_students_geometry(installed, tmp_path):
    site = Path(installed["PYTHONPATH"])
    names = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert names == {"kernel_geometry", "bin"}
    assert (site / "kernel_geometry/py.typed").exists()
    assert not (site / "kernel_geometry/ui/board").exists()
    (tmp_path / "geometry.py").write_text("OWNER = 'student'")
    (tmp_path / "a.json").write_text(json.dumps(THREE_POINTS))
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=installed)
    assert printed.split() == [b"student", *[b"1.0"] * 4]


def test_the_wheel_solves_and_serves_on_localhost(new_board, installed, tmp_path):
    command = Path(installed["PYTHONPATH"], "bin/kernel-geometry")
    elsewhere = {"cwd": tmp_path, "env": installed}
    (tmp_path / "a.json").write_text(json.dumps(THREE_POINTS))
    printed = subprocess.check_output([command, "solve", "a.json"], **elsewhere)
    assert json.loads(printed)["w"] == pytest.approx([1, 1])

    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with running([command, "--headless", "--port", str(port)], url, **elsewhere) as process:
        links = psutil.Process(process.pid).net_connections()
        assert {link.laddr.ip for link in links if link.status == "LISTEN"} == {"127.0.0.1"}
        board = new_board(url).open("authorship")
        assert board.status == "solved"
        board.tool("Your own texts").locator("input[type=file]").first.wait_for(state="attached")
        assert board.open("lecture/lifts-and-kernels").read("board.tour.slides.length") == 11
