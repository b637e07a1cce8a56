"""kernel-geometry: serve the app, solve scenes and tables, or draw a figure."""

import argparse
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(prog="kernel-geometry", description=__doc__)
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=8501)
    parser.add_argument("--headless", action="store_true")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("solve").add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    if options.command:
        from pages import all_lessons
        from scenes.validation import read_json, read_scene
        from teaching.answer import final_answer, report
        from ui.protocol import encode

        for path in options.files:
            scene = read_scene(read_json(path.read_bytes()), all_lessons())
            print(encode(report(final_answer(all_lessons()[scene.lesson], scene))).decode())
        return 0
    from streamlit.web.cli import main as streamlit

    streamlit(
        [
            *("run", str(Path(__file__).with_name("app.py"))),
            *(f"--server.address={options.host}", f"--server.port={options.port}"),
            f"--server.headless={options.headless}",
        ]
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
