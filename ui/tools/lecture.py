"""The user's own scenes with captions: collect, order, save, present."""

import streamlit as st

from scenes.errors import InputError
from scenes.files import as_json_file
from scenes.lecture import Slide, lecture_document
from scenes.limits import MAX_CAPTION_LENGTH, MAX_FILE_BYTES, MAX_SLIDES
from ui.board_mount import keep_lecture, kept_lecture, tell_board
from ui.dialogs import close_dialog
from ui.tools.desk import Desk
from ui.tools.opening import chosen_file, open_saved


def show(desk: Desk) -> None:
    slides = kept_lecture(desk.lessons)
    if not slides:
        st.caption("Collect scenes from any lesson, each with a caption, and step through them.")
    for index in range(len(slides)):
        _slide_row(desk, slides, index)
    with st.container(horizontal=True):
        adding = st.button("Add the scene on the board", type="primary")
        if st.button("Present the lecture", disabled=not slides):
            tell_board(lecture=lecture_document(slides)["slides"], play=True)
            close_dialog()
        st.download_button(
            "Save the lecture file",
            lambda: as_json_file(lecture_document(slides)),
            "lecture.json",
            on_click="ignore",
            disabled=not slides,
        )
    if (saved := chosen_file("Open a lecture file, in place of this one")) is not None:
        open_saved(desk, saved)
    if adding:
        longer = [*slides, Slide("", desk.shown()[1])]
        if len(longer) > MAX_SLIDES or len(as_json_file(lecture_document(longer))) > _room():
            raise InputError(
                f"A lecture holds up to {MAX_SLIDES} scenes and {MAX_FILE_BYTES // 2**20} MB."
            )
        keep_lecture(longer)


def _room() -> int:
    """What the scenes may take, so that the file can be opened whatever the captions become."""
    return MAX_FILE_BYTES - 6 * MAX_SLIDES * MAX_CAPTION_LENGTH


def _slide_row(desk: Desk, slides: list[Slide], index: int) -> None:
    caption, scene = slides[index]
    # The key follows the caption, so that a box never keeps the text of a slide that moved away.
    key = f"caption-{index}-{caption}"

    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = f"{index + 1}\\. {desk.lessons[scene.lesson].title}: caption"
        # No callback: the board's hand-over can cut a run short, and a callback comes only once.
        if (typed := st.text_input(title, caption, MAX_CAPTION_LENGTH, key=key)) != caption:
            slides[index] = Slide(typed, scene)
            keep_lecture(slides)

        def move(by: int) -> None:
            slides.insert(index + by, slides.pop(index))
            keep_lecture(slides)

        def remove() -> None:
            del slides[index]
            keep_lecture(slides)

        st.button("Earlier", f"earlier-{index}", on_click=move, args=[-1], disabled=index == 0)
        last = index == len(slides) - 1
        st.button("Later", f"later-{index}", on_click=move, args=[1], disabled=last)
        st.button("Remove", f"remove-{index}", on_click=remove)
