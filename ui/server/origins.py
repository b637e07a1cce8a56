"""Which pages may open the live socket, and how one that may not is told why."""

from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers

from scenes.errors import quoted

# It goes in the page itself: Streamlit draws nothing at all if its own socket is refused too.
ASK_IF_REFUSED = b"""<script type="module">
const asking = fetch("kg-origin", { method: "POST" }).then((answer) => answer.json());
const { refusal } = await asking.catch(() => ({}));
if (refusal) {
  const notice = Object.assign(document.createElement("p"), { role: "alert", title: "Dismiss" });
  notice.style = "position: fixed; inset: auto 0 0; z-index: 1000300; margin: 0; padding: 1em;"
    + "font: 16px sans-serif; color: #600; background: #fee; cursor: pointer";
  notice.textContent = refusal;
  notice.onclick = () => notice.remove();
  document.body.append(notice);
}
</script>"""


def origin_refusal(headers: Headers) -> str | None:
    """None for the server's own pages, and for the origins that Streamlit's settings name."""
    origin, host = headers.get("origin"), headers.get("host", "")
    if origin is None or not st.get_option("server.enableCORS"):
        return None
    named = {*st.get_option("server.corsAllowedOrigins"), st.get_option("browser.serverAddress")}
    with suppress(ValueError):
        page = urlsplit(origin)
        # "localhost" is only the default of the second setting.
        allowed = {_hostname(each) for each in named - {"localhost"}} - {None}
        if page.netloc.lower() == host.lower() or page.hostname in allowed:
            return None
    return (
        f"The live connection is refused: this page is at {quoted(origin, 100)}, but a proxy tells "
        f"the server that its Host is {quoted(host, 100)}. Have the proxy pass Host on, or name "
        "the page’s origin in Streamlit’s setting server.corsAllowedOrigins."
    )


def _hostname(address: str) -> str | None:
    return urlsplit(address.strip() if "//" in address else f"//{address.strip()}").hostname
