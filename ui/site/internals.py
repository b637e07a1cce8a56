"""All that the server knows of Streamlit beyond its public interface, each with its reason.

The browser's share is in `internals.css` and in `ui/board/hosts/streamlit/internals.js`.
`tests/ui/site/test_internals.py` fails if one of these no longer holds.
"""

import sys
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import delta_generator, net_util

from ui import APP_FOLDER


def keep_address_private() -> None:
    """Streamlit would ask an outside host for this machine's address, and no setting stops it."""
    net_util.get_external_ip = cache(lambda: None)


def skip_search_for_a_console() -> None:
    """To choose a warning for programs without a server, the first page would inspect every module.

    The setting that switches the warning off is read only after that search.
    """
    delta_generator._use_warning_has_been_displayed = True


def use_our_config_file() -> None:
    """`App.run` looks for .streamlit/config.toml beside `sys.argv[0]`, and takes no path to it.

    Passing the file's values as `config` would overrule the user's environment variables.
    """
    sys.argv = [str(APP_FOLDER / "app.py")]


def adding_to_pages(app: ASGIApp, html: bytes) -> ASGIApp:
    """Middleware that puts `html` at the end of Streamlit's own index.html.

    Every public way to add to a page goes through Streamlit's socket, which may be refused.
    """

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            await app(scope, receive, send)
            return
        del MutableHeaders(scope=scope)["accept-encoding"]

        async def send_with_html(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(b"</body>", html + b"</body>")
            await send(message)

        await app(scope, receive, send_with_html)

    return serve
