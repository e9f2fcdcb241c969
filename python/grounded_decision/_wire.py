"""Messages to and from JSON, and a server's address."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from .errors import ProtocolError
from .protocol import ErrorReply, Reply, Request

DEFAULT_URL = "ws://127.0.0.1:8787/ws"

R = TypeVar("R")


def _plain(value: object) -> object:
    """NumPy's numbers and arrays are what learners have at hand."""
    if not hasattr(value, "tolist"):
        raise NotImplementedError(f"a {type(value).__name__} cannot be sent")
    return value.tolist()


encode = msgspec.json.Encoder(enc_hook=_plain).encode
decode: Callable[[bytes], Reply] = msgspec.json.Decoder(Reply).decode


def numbered(request: Request, number: int) -> bytes:
    return encode(msgspec.structs.replace(request, id=number))


def expect(reply: Reply, kind: type[R]) -> R:
    if isinstance(reply, ErrorReply):
        raise ProtocolError(reply)
    if not isinstance(reply, kind):
        raise TypeError(f"expected a {kind.__name__}, and got a {type(reply).__name__}")
    return reply


def socket_url(address: str) -> str:
    """Takes a server's socket, or the address that `serve` prints."""
    scheme, _, rest = address.strip().rpartition("://")
    scheme = {"": "ws", "http": "ws", "https": "wss"}.get(scheme.lower(), scheme)
    return f"{scheme}://{rest.rstrip('/').removesuffix('/ws')}/ws"
