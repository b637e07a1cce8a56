"""Serve the app."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="localhost", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--base-path", default="", help="serve under /BASE_PATH, behind a proxy")


def run(options: argparse.Namespace) -> None:
    config = {"server.address": options.host, "server.baseUrlPath": options.base_path}
    config |= {"server.port": options.port} if options.port is not None else {}
    config |= {"server.headless": True} if options.headless else {}
    # Streamlit looks for .streamlit/config.toml beside the program that was started.
    sys.argv = [str(Path(__file__).parent.parent / "app.py")]
    from app import app

    app.run(config=config)
