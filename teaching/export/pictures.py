"""The panels and sheets of a figure: of one scene, or of each value of a sweep on common axes."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from figures.annotation import corner_lines, stated, with_corner
from figures.framing import shown_panels
from figures.marks import Label, Mark
from figures.printing.flat import Frame
from figures.printing.layout import Layout, draw_sheet, lay_out
from figures.printing.legend import legend_entries
from figures.printing.sheet import Sheet
from figures.printing.style import PrintStyle
from figures.roles import PINNED
from figures.series import common_panels, held_to, in_a_grid
from figures.text import verbatim
from figures.view import AnyPanel, Panel, Space, View
from figures.wording import wording_of
from geometry.window import Window
from scenes.errors import InputError, quoted
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from teaching.answer import answer, final_answer, refinements
from teaching.export.sweep import Sweep, sweep_of
from teaching.lesson import Lesson
from teaching.paper import on_paper
from teaching.session import Session
from teaching.slow_work import Job


class Pictures:
    def __init__(
        self,
        lesson: Lesson,
        scene: Scene,
        style: PrintStyle,
        session: Session | None = None,
        chosen: Callable[[View], View] = lambda view: view,
    ) -> None:
        """`chosen` leaves of each view what is to be seen."""
        self.lesson, self.scene, self.style, self._chosen = lesson, scene, style, chosen
        self._session, self.wording = session or Session(), wording_of(scene.words)
        self._first = answer(lesson, scene, session=self._session)
        self.view = on_paper(scene, self._first)
        self.sweep: Sweep | None = None
        if style.sweep is not None:
            self.sweep = sweep_of(lesson, scene, self.view, style)
        if style.grid:
            spaces = [p for p in self.view.panels if isinstance(p, Space)]
            first = spaces[0] if self.sweep and not self.sweep.path else self.view.panels[0]
            self.style = replace(style, panel=style.panel or first.key, titles=True)
        self.answers: list[View] = []
        """For each picture that is solved so far, its view with nothing left out."""
        self._frames: list[tuple[Scene, Session, View]] = []

    def solving(self) -> Job[None]:
        """This comes first. Each frame follows on from the one before, as under a slider."""
        scenes = self.sweep.scenes if self.sweep else [self.scene]
        settled: SettingValues = {}
        for index, given in enumerate(scenes):
            scene = given.with_settings(**settled)
            view = answer(self.lesson, scene, session=self._session) if self.sweep else self._first
            for view in refinements(self.lesson, scene, self._session):
                yield (index + (view.progress or 0)) / len(scenes)
            self.answers.append(view)
            view = on_paper(scene, view)
            self._frames.append((scene, copy(self._session), self._chosen(view)))
            settled = view.settled
            yield (index + 1) / len(scenes)
        if not self.sweep:
            self.view = view

    @property
    def views(self) -> list[View]:
        """One for each picture that is solved so far."""
        return [view for _, _, view in self._frames]

    def class_name(self, label: int) -> str:
        """Empty for a class that the legend leaves out."""
        if self.lesson.hides_classes:
            return ""
        return self.wording(verbatim(self.scene.class_name(label)))

    def panels(self, index: int = 0, ranges: Window | None = None) -> list[AnyPanel]:
        """With the lines in the planes drawn out to `ranges`. A grid has one frame."""
        if not self.style.grid:
            return self._frame(index, ranges)
        cells = []
        for each in range(len(self._frames)):
            shown = self._frame(each, ranges) or [replace(self._common[0], marks=[])]
            cells.append(replace(shown[0], title=self._value(each)))
        return in_a_grid(cells)

    def sheet(self, index: int = 0) -> Sheet:
        layout, ranges = self._layout
        panels = self.panels(index, ranges)
        if not self.sweep:
            # Its legend lists only what comes into these ranges.
            layout = lay_out(panels, legend_entries(panels, self.class_name), self.style)
        with np.errstate(all="ignore"):
            return draw_sheet(panels, layout, self.style)

    @cached_property
    def _common(self) -> list[AnyPanel]:
        panels = common_panels([view.panels for view in self.views])
        if not (kept := [p for p in panels if self.style.panel in (None, p.key)]):
            keys = ", ".join(panel.key for panel in panels)
            raise InputError(
                f"There is no panel {quoted(self.style.panel)}. This scene has: {keys}."
            )
        turning = bool(self.sweep and not self.sweep.path)
        return [replace(p, turning=turning) if isinstance(p, Space) else p for p in kept]

    @cached_property
    def _layout(self) -> tuple[Layout, Window | None]:
        """And all that the planes then show, which under equal scales is more than their ranges."""
        panels = (
            self.panels()
            if self.style.grid
            else self._shown(self.scene, View("solved", self._common))
        )
        # The legend's samples come from the middle, since at an end a layer may be out of view.
        frames = [self._frames[len(self._frames) // 2], *self._frames]
        drawn = [p for scene, _, view in frames for p in self._shown(scene, view)]
        layout = lay_out(panels, legend_entries(drawn, self.class_name), self.style)
        planes = [p for p in panels if isinstance(p, Panel) and p.editable]
        shown = [Frame.of(plane, layout.boxes[plane.key]).window.corners for plane in planes]
        return layout, Window.around(
            np.vstack(shown), padding=0.005, equal=False
        ) if shown else None

    def _frame(self, index: int, ranges: Window | None) -> list[AnyPanel]:
        scene, session, view = self._frames[index]
        planes = [p for p in self._common if isinstance(p, Panel) and p.editable]
        if planes and (ranges or self.sweep):
            wider = replace(scene, ranges=ranges or planes[0].window)
            view = self._chosen(on_paper(wider, final_answer(self.lesson, wider, copy(session))))
        value = (
            [self._value(index)] if self.sweep and self.sweep.path and not self.style.grid else []
        )
        return with_corner(self._shown(scene, view), value + corner_lines(view, scene))

    def _shown(self, scene: Scene, view: View) -> list[AnyPanel]:
        panels = shown_panels(replace(view, panels=held_to(view.panels, self._common)), scene)
        if self.style.legend:
            # The legend names a pinned copy, and leaves the picture to the solution.
            panels = [replace(p, marks=[m for m in p.marks if not _names_pin(m)]) for p in panels]
        return panels

    def _value(self, index: int) -> str:
        assert self.sweep
        say, solved = self.wording, self._frames[index][2].status in ("solved", "repaired")
        value = stated(say(self.sweep.name), say(self.sweep.texts[index]))
        return value if solved else f"{value} ({say('no solution')})"


def _names_pin(mark: Mark) -> bool:
    return isinstance(mark, Label) and mark.role.name == PINNED
