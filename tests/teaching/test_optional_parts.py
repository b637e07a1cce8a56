"""A part of a picture that raises costs only itself."""

import importlib

import pytest

from figures.printing.style import PrintStyle
from figures.wire import encode, panel_json
from pages import all_lessons
from teaching.answer import final_answer, report
from teaching.export.files import export


def layers(view):
    return {mark.role.name for panel in view.panels for mark in panel.marks}


WHOLE = {"prior": True, "likelihood_map": True}


@pytest.mark.parametrize(
    "name, settings, broken, part, kept",
    [
        ("lift", {"C": 0.1}, "teaching.marks.space_drawing.solid_hull", "The hulls", "plane"),
        ("lift", {}, "contourpy.contour_generator", "The contours", "hull"),
        ("lift", {}, "pages.lift.space.box_around", "The lifted points", "boundary"),
        ("kernel-svm", {}, "teaching.marks.jumps.tracer", "The contours", "closest"),
        (
            "kernel-svm",
            {"feature_space": "3d"},
            "geometry.solids.ConvexHull",
            "The hulls",
            "margin",
        ),
        (
            "kernel-pca",
            {"beside": "projection"},
            "pages.kernel_pca.panels.spectrum_panel",
            "The projections",
            "contours",
        ),
        ("closest-points", {}, "teaching.marks.drawing.reduced_hull", "The hulls", "closest"),
        (
            "kernel-svr",
            {"feature_space": True},
            "teaching.marks.tubes.reduced_hull",
            "The hulls",
            "support",
        ),
        (
            "gaussian-process",
            WHOLE,
            "pages.gaussian_process.beliefs._prior_root",
            "The prior",
            "band",
        ),
        (
            "gaussian-process",
            WHOLE,
            "pages.gaussian_process.beliefs.band_name",
            "The posterior",
            "likelihood",
        ),
        (
            "gaussian-process",
            WHOLE,
            "pages.gaussian_process.likelihood_map.Field",
            "The likelihood map",
            "settings",
        ),
        ("kernel-workshop", {}, "pages.kernel_workshop.surroundings.Field", "The shading", "x"),
        # This view comes from `refine`.
        (
            "soft-margin",
            {"chart": True, "dual": True},
            "teaching.marks.drawing.reduced_hull",
            "The hulls",
            "boundary",
        ),
    ],
)
def test_the_answer_stays_and_the_message_names_the_part(
    name, settings, broken, part, kept, monkeypatch, caplog
):
    def fail(*args, **kwargs):
        raise RuntimeError("broken on purpose")

    lesson = all_lessons()[name]
    scene = lesson.scene(**settings)
    module, function = broken.rsplit(".", 1)
    with monkeypatch.context() as patch:
        patch.setattr(importlib.import_module(module), function, fail)
        view = final_answer(lesson, scene)
        assert export(lesson, scene, "tex", PrintStyle()).count(b"tikzpicture") >= 2
    assert "broken on purpose" in caplog.text
    caplog.clear()

    whole = final_answer(lesson, scene)
    assert view.status == "solved"
    assert encode(report(view)) == encode(report(whole))
    assert view.readouts == whole.readouts
    remark = f"{part} could not be drawn. The numbers are not affected."
    assert view.message == f"{whole.message} {remark}".lstrip()
    assert {"points", kept} <= layers(view) <= layers(whole)
    assert all(encode(panel_json(panel)) for panel in view.panels)
