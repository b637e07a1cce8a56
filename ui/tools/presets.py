"""Seeded point sets, with their size, noise and seed."""

from dataclasses import replace

import streamlit as st

from scenes.presets import Preset
from ui.board_mount import put_on_board
from ui.tools.desk import Desk

_SIZES = (4, 6, 8, 10, 14, 20, 24, 30, 40, 48, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000)


def show(desk: Desk) -> None:
    offered, key = desk.lesson.offered_presets(), f"preset-{desk.lesson.name}"
    chosen: Preset = st.session_state.get(key, offered[0])
    # New keys for each preset, since a widget would otherwise keep the last one's value.
    keys = {name: f"{key}-{chosen.title}-{name}" for name in ("size", "noise", "seed")}

    def lay_out(preset: Preset) -> None:
        st.session_state[key] = preset
        names = preset.axis_names, preset.class_names
        put_on_board(desk.scene_to_fill().with_data(*preset.sample(), *names), own=False)

    def vary() -> None:
        lay_out(replace(chosen, **{name: st.session_state[keys[name]] for name in keys}))

    with st.container(horizontal=True, gap="xsmall"):
        for preset in offered:
            varied = chosen if preset.title == chosen.title else preset
            st.button(preset.title, on_click=lay_out, args=[varied])
    if chosen.adjustable:
        own_sizes = {preset.size for preset in offered if preset.title == chosen.title}
        sizes = sorted(own_sizes | {n for n in _SIZES if n <= desk.lesson.max_points})
        st.caption(f"Vary “{chosen.title}”")
        size, noise, seed = st.columns(3)
        size.select_slider("Points", sizes, chosen.size, key=keys["size"], on_change=vary)
        noise.slider("Noise", 0.0, 1.0, float(chosen.noise), key=keys["noise"], on_change=vary)
        seed.number_input("Seed", 0, 2**31, chosen.seed, key=keys["seed"], on_change=vary)
    st.caption("A preset replaces the points on the board. Undo brings them back.")
