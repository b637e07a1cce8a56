"""The wheel, installed away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import psutil
import pytest

from harness.driving import ROOT, free_port, running
from harness.samples import THREE_POINTS


def test_the_wheel_solves_and_serves_on_localhost(new_board, tmp_path):
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "-wn", "-o", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    folders = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in folders if not name.endswith(".dist-info")} == {"kernel_geometry"}
    site = tmp_path / "site"
    subprocess.run([*python, "pip", "install", "-q", "--no-deps", "-t", site, wheel], check=True)

    command = site / "bin/kernel-geometry"
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    (tmp_path / "a.json").write_text(json.dumps(THREE_POINTS))
    printed = subprocess.check_output([command, "solve", "a.json"], **elsewhere)
    assert json.loads(printed)["w"] == pytest.approx([1, 1])

    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with running([command, "--headless", "--port", str(port)], url, **elsewhere) as process:
        links = psutil.Process(process.pid).net_connections()
        assert {link.laddr.ip for link in links if link.status == "LISTEN"} == {"127.0.0.1"}
        assert new_board(url).open("authorship").status == "solved"
