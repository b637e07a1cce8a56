"""A link with its QR code, and the scene as a file."""

import html
from urllib.parse import urlsplit

import segno
import streamlit as st

from scenes.errors import InputError
from scenes.files import as_json_file
from scenes.links import make_link
from scenes.scene import Scene
from ui.board_mount import base_path
from ui.markdown import escaped
from ui.tools.desk import Desk
from ui.tools.opening import chosen_file, open_saved


def show(desk: Desk) -> None:
    text, code = st.columns([3, 2], gap="large")
    with text:
        try:
            scene = desk.shown()[1]
            content = as_json_file(scene.document())
            name = f"{scene.lesson}.json"
            st.download_button("Save the scene file", content, name, on_click="ignore")
            link = _link(scene)
            with code:
                _qr_code(link)
        except InputError as error:
            st.warning(escaped(str(error)))
        if (saved := chosen_file("Open a scene file")) is not None:
            open_saved(desk, saved)


def _link(scene: Scene) -> str:
    here = urlsplit(st.context.url or "")
    own_address = f"{here.scheme}://{here.netloc}{base_path()}"
    address = st.text_input("Address of the server that is to open the link", own_address)
    if here.hostname in ("localhost", "127.0.0.1") and address == own_address:
        st.caption(
            "This address works only on this machine. For the room, start the app with "
            "`--host 0.0.0.0` and type this machine’s network address above."
        )
    present = st.checkbox("Open in presentation mode")
    link = make_link(address.strip(), scene, present)
    st.code(link, None)
    if present:
        st.caption("For a course page:")
        frame = f'<iframe src="{html.escape(link)}" title="Kernel Geometry" width="100%" '
        st.code(frame + 'height="620"></iframe>', "html")
    return link


def _qr_code(link: str) -> None:
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        st.info("This link is too long for a QR code. Share the link itself, or the file.")
    else:
        st.image(code.png_data_uri(scale=8), "The link, for the room", width="stretch")
