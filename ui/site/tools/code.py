"""The scene as a programme to run elsewhere."""

import streamlit as st

from ui.site.page_context import PageContext


def show(page: PageContext) -> None:
    scene = page.scene()
    lesson = page.lessons[scene.lesson]
    if lesson.script is None:
        st.info("This lesson solves nothing, so it has no script.")
        return
    script = lesson.script(scene)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Save the script", script, f"{lesson.name}.py", on_click="ignore")
        st.caption("It stands alone, holds the board’s points, and prints the same answer.")
    st.code(script, "python", height=480)
