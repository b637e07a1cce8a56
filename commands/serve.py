"""Serve the app."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="localhost", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--base-path", default="", help="serve under /BASE_PATH, behind a proxy")


def run(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    flags = [f"--server.address={options.host}", f"--server.baseUrlPath={options.base_path}"]
    flags += [f"--server.port={options.port}"] * (options.port is not None)
    flags += ["--server.headless=true"] * options.headless
    streamlit(["run", str(Path(__file__).parent.parent / "app.py"), *flags])
