"""The web app: `streamlit run app.py`."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages import all_lessons
from ui.server.origins import ASK_IF_REFUSED
from ui.server.routes import routes
from ui.server.static_files import keeping_static_files
from ui.server.workers import Workers
from ui.site.board_mount import PRELOAD_BOARD
from ui.site.internals import adding_to_pages, keep_address_private
from ui.site.navigation import show_site
from ui.site.startup import lifespan

workers = Workers(all_lessons)


def main() -> None:
    show_site(all_lessons(), workers)


keep_address_private()
# A function, not a script path: with a path, `pages/` would switch on legacy navigation.
app = st.App(
    main,
    routes=routes(all_lessons(), workers),
    middleware=[
        Middleware(adding_to_pages, html=ASK_IF_REFUSED + PRELOAD_BOARD),
        Middleware(keeping_static_files),
    ],
    lifespan=partial(lifespan, workers),
)
