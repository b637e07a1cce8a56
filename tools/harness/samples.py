"""Scenes and links for tests, made from the documented format alone."""

import base64
import json
import zlib

THREE_POINTS = {
    "version": 1,
    "lesson": "max-margin",
    "points": [[0, 0], [2, 0], [0, 2]],
    "labels": [-1, 1, 1],
}


def packed(content):
    text = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


def link_path(scene):
    return f"{scene['lesson']}?scene={packed(scene)}"
