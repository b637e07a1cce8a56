"""An animation and a recorded slider carry on what each frame settles, as the board does."""

import gzip
from base64 import b64decode
from itertools import pairwise

import numpy as np
import orjson

from figures.printing.style import PrintStyle
from pages.kernel_pca import LESSON
from scenes.presets import MOONS
from teaching.export.pictures import Pictures
from teaching.slow_work import finished
from ui.server.recording import record

SCENE = LESSON.scene(MOONS)


def flips(frames):
    units = [frame / np.linalg.norm(frame, axis=0) for frame in frames]
    return sum(np.sum(np.sum(a * b, axis=0) < -0.5) for a, b in pairwise(units))


def test_no_component_flips_in_an_animation():
    pictures = Pictures(LESSON, SCENE, PrintStyle(sweep="gamma=0.02:20", frames=20))
    finished(pictures.solving())
    dots = [pictures.panels(index)[1].marks[1:] for index in range(20)]
    assert flips([np.vstack([mark.at for mark in marks]) for marks in dots]) == 0


def test_no_component_flips_along_a_recorded_slider():
    packed = finished(record(LESSON, SCENE, ["kernel.gamma"], None)).answers["frames"]
    content = orjson.loads(gzip.decompress(b64decode(packed)))
    panels = [content["pool"][frame["panel:projection"]] for frame in content["frames"]]
    dots = [[m["at"] for m in panel["marks"] if m["layer"] == "points"] for panel in panels]
    assert flips([np.concatenate(each).reshape(-1, 2) for each in dots]) == 0
