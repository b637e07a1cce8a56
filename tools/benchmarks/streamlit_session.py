"""A page's session with Streamlit, without a browser."""

import asyncio

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from tools.benchmarks.scenes import Document
from tools.benchmarks.socket_board import PATIENCE, Refused


class StreamlitSession:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._page = self._component = self._fragment = ""

    async def open(self, page: str) -> None:
        """Until the page's component has come, which the browser mounts at once."""
        self._page = page
        await self._rerun(ClientState(page_name=page))
        await self._read_until("bidi_component")

    async def finish(self) -> None:
        await self._read_until("script_finished")

    async def tell(self, state: Document) -> None:
        """As the component's `setStateValue` does, until its explanation has come."""
        client = ClientState(page_name=self._page, fragment_id=self._fragment)
        client.widget_states.widgets.add(id=self._component, json_value=orjson.dumps(state))
        await self._rerun(client)
        await self._read_until("markdown")
        await self.finish()

    async def _rerun(self, client: ClientState) -> None:
        await self._socket.send(BackMsg(rerun_script=client).SerializeToString())

    async def _read_until(self, awaited: str) -> None:
        async with asyncio.timeout(PATIENCE):
            kind = None
            while kind != awaited:
                message = ForwardMsg.FromString(await self._socket.recv(decode=False))
                element = message.delta.new_element
                kind = element.WhichOneof("type") or message.WhichOneof("type")
                if kind != awaited and kind in ("exception", "page_not_found", "script_finished"):
                    raise Refused(f"{self._page}: {kind} before {awaited}")
                if kind == "bidi_component":
                    self._component = element.bidi_component.id
                    self._fragment = message.delta.fragment_id
