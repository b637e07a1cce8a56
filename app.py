"""The web app: `streamlit run app.py`."""

import streamlit as st

from pages import all_lessons
from ui.navigation import show_site
from ui.routes import routes
from ui.startup import lifespan


def main() -> None:
    show_site(all_lessons())


# A function, not a script path: with a path, `pages/` would switch on legacy navigation.
app = st.App(main, routes=routes(all_lessons()), lifespan=lifespan)
