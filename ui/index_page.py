"""What is added to Streamlit's own HTML, to run before Streamlit does."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.board_files import page_modules

# In the page itself, since Streamlit draws nothing at all if its own socket is refused too.
_ASK_WHY = b"""<script type="module">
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


def adding_to_pages(app: ASGIApp) -> ASGIApp:
    """Each page fetches the board early, and asks whether its origin is refused."""
    preloads = (f'<link rel="modulepreload" href="{path}">' for path in page_modules())
    additions = _ASK_WHY + "".join(preloads).encode()

    async def extended(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await app(scope, receive, send)
        del MutableHeaders(scope=scope)["accept-encoding"]

        async def adding(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(b"</body>", additions + b"</body>")
            await send(message)

        await app(scope, receive, adding)

    return extended
