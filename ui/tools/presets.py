"""Seeded point sets, with their size, noise and seed."""

from dataclasses import replace

import streamlit as st

from scenes.presets import Preset
from ui.board_mount import put_on_board
from ui.tools.desk import Desk

_NUMBERS = ("size", "noise", "seed")
_SIZES = (4, 6, 8, 10, 14, 20, 24, 30, 40, 48, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000)


def show(desk: Desk) -> None:
    offered, key = desk.lesson.offered_presets(), f"preset-{desk.lesson.name}"
    chosen: Preset = st.session_state.get(key, offered[0])

    def lay_out(preset: Preset) -> None:
        st.session_state[key] = preset
        st.session_state.update({f"{key}-{n}": getattr(preset, n) for n in _NUMBERS})
        names = preset.axis_names, preset.class_names
        put_on_board(desk.scene_to_fill().with_data(*preset.sample(), *names), own=False)

    def adjust() -> None:
        lay_out(replace(chosen, **{n: st.session_state[f"{key}-{n}"] for n in _NUMBERS}))

    with st.container(horizontal=True, gap="xsmall"):
        for preset in offered:
            st.button(preset.title, on_click=lay_out, args=[preset])
    if chosen.adjustable:
        for name in _NUMBERS:
            st.session_state.setdefault(f"{key}-{name}", getattr(chosen, name))
        sizes = sorted({chosen.size, *(n for n in _SIZES if n <= desk.lesson.max_points)})
        st.caption(f"Vary “{chosen.title}”")
        size, noise, seed = st.columns(3)
        size.select_slider("Points", sizes, key=f"{key}-size", on_change=adjust)
        noise.slider("Noise", 0.0, 1.0, step=0.05, key=f"{key}-noise", on_change=adjust)
        seed.number_input("Seed", 0, 2**31, key=f"{key}-seed", on_change=adjust)
    st.caption("A preset replaces the points on the board. Undo brings them back.")
