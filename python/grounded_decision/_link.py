"""A blocking connection: to a private server on pipes, or to a running one on a socket."""

import os
import subprocess
import weakref
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import files
from itertools import count
from pathlib import Path

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ._wire import R, decode, encode, expect, numbered, socket_url
from .errors import ConnectionLost
from .protocol import CancelRequest, HelloRequest, Reply, Request, View, WelcomeReply

# A server reads only so far ahead of the replies that have been taken from it.
MOST_AHEAD_BYTES = 256 << 10


class _Envelope(msgspec.Struct):
    type: str
    id: int | None = None


_decode_envelope = msgspec.json.Decoder(_Envelope).decode


def binary() -> Path:
    """The server that came with the package, unless `GROUNDED_BIN` names another."""
    if named := os.environ.get("GROUNDED_BIN"):
        return Path(named)
    for file in files("grounded-decision") or []:
        if file.name in ("grounded-decision", "grounded-decision.exe"):
            return Path(file.locate())
    raise FileNotFoundError("the package was installed without its server; set GROUNDED_BIN")


class _Pipes:
    """A private server. It ends when its pipes close, and so whenever this process does."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [binary(), "serve", "--stdio", "--log", "error", "--max-slots", "65536"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Settings for the user's own server are not for this one.
            env={key: text for key, text in os.environ.items() if not key.startswith("GROUNDED_")},
            # Ctrl-C is for this process to handle.
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output, self._owner = (
            self._process.stdin,
            self._process.stdout,
            os.getpid(),
        )

    def send(self, lines: bytes) -> None:
        self._input.write(lines + b"\n")
        self._input.flush()

    def recv(self) -> bytes:
        if line := self._output.readline():
            return line
        raise BrokenPipeError("the private server has ended")

    def close(self) -> None:
        if os.getpid() == self._owner:
            self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)


class _Socket:
    def __init__(self, url: str) -> None:
        self._socket = connect(socket_url(url), compression=None, max_size=None).__enter__()

    def send(self, lines: bytes) -> None:
        self._socket.send(lines, text=True)

    def recv(self) -> bytes:
        return self._socket.recv(decode=False)

    def close(self) -> None:
        self._socket.close()


class Link:
    """One request at a time, from one thread at a time."""

    def __init__(self, url: str | None, view: View, token: str | None = None) -> None:
        self._transport = _Pipes() if url is None else _Socket(url)
        self._closing = weakref.finalize(self, self._transport.close)
        self._numbers = count()
        self._unanswered: int | None = None
        self.request(HelloRequest(view=view, token=token), WelcomeReply)

    def request(self, request: Request, kind: type[R], after: Sequence[Request] = ()) -> R:
        """Sends `after` first, in the same round trip. Only their errors are of interest."""
        if not self._closing.alive:
            raise ConnectionLost("the connection is closed")
        lines, size = list[bytes](), 0
        # A request that was interrupted, as by Ctrl-C, may still be at work.
        if self._unanswered is not None:
            self._exchange([], CancelRequest(self._unanswered))
        for earlier in after:
            line = encode(earlier)
            if size + len(line) > MOST_AHEAD_BYTES:
                expect(self._exchange(lines, earlier), object)
                lines, size = [], 0
            else:
                lines.append(line)
                size += len(line)
        return expect(self._exchange(lines, request), kind)

    def _exchange(self, lines: list[bytes], last: Request) -> Reply:
        """The reply to `last`, unless one of the requests before it was refused."""
        number = self._unanswered = next(self._numbers)
        refusal = None
        try:
            self._transport.send(b"\n".join([*lines, numbered(last, number)]))
            while (envelope := _decode_envelope(line := self._transport.recv())).id != number:
                if envelope.type == "error" and envelope.id is None:
                    refusal = refusal or decode(line)
                    # A request that the server could not read is answered without its id.
                    if not lines:
                        break
        except (ConnectionClosed, BrokenPipeError) as error:
            raise ConnectionLost(str(error)) from error
        self._unanswered = None
        return refusal or decode(line)

    def close(self) -> None:
        self._closing()
