"""A socket that signs in again whenever it is lost."""

import asyncio
import logging
import random
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from itertools import count

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ._wire import R, decode, encode, expect, numbered, socket_url
from .errors import ConnectionLost, ProtocolError
from .protocol import CancelRequest, HelloRequest, Reply, Request, WelcomeReply

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
GREETING_SECONDS = 10

log = logging.getLogger("grounded_decision")


class Connection:
    """`hear` gets every message, and None each time that the connection is lost."""

    welcome: WelcomeReply

    def __init__(self, url: str, hello: HelloRequest, hear: Callable[[Reply | None], None]) -> None:
        self._url, self._hello, self._hear = socket_url(url), hello, hear
        self._socket: ClientConnection | None = None
        self._waiting: dict[int, asyncio.Queue[Reply | None]] = {}
        self._numbers = count()
        self._change = asyncio.Event()
        self._failure: BaseException | None = None
        self.losses = 0

    async def open(self) -> None:
        self._socket = await self._sign_in()
        self._keeper = asyncio.create_task(self._keep(self._socket))

    async def close(self) -> None:
        self._keeper.cancel()
        await asyncio.wait([self._keeper])

    async def until(self, holds: Callable[[], object]) -> None:
        """Waits for something that only a message or a reconnection can bring about."""
        while not holds():
            if self._failure:
                raise self._failure
            await self._change.wait()

    async def request(self, request: Request, kind: type[R]) -> R:
        """The last reply. It waits for a connection, but is not sent twice."""
        return [reply async for reply in self.stream(request, kind)][-1]

    async def stream(self, request: Request, kind: type[R]) -> AsyncGenerator[R, None]:
        """Each reply. Closing the stream early cancels the request."""
        await self.until(lambda: self._socket)
        assert self._socket
        socket, number, is_partial = self._socket, next(self._numbers), True
        replies = self._waiting[number] = asyncio.Queue()
        try:
            with suppress(ConnectionClosed):
                await socket.send(numbered(request, number), text=True)
            while is_partial:
                reply = await replies.get()
                is_partial = bool(getattr(reply, "partial", False))
                if reply is None:
                    raise ConnectionLost("the connection was lost before the reply came")
                yield expect(reply, kind)
        finally:
            del self._waiting[number]
            if is_partial:
                with suppress(ConnectionClosed):
                    await socket.send(encode(CancelRequest(number)), text=True)

    async def insist(self, request: Request, kind: type[R]) -> R:
        """Sends a request that is safe to repeat, until the server can answer it."""
        while True:
            try:
                return await self.request(request, kind)
            except ConnectionLost:
                if self._failure:
                    raise
            except ProtocolError as error:
                if error.reason != "retry":
                    raise
                await asyncio.sleep(random.uniform(1, 3) * FIRST_PAUSE)

    async def _sign_in(self) -> ClientConnection:
        socket = await connect(self._url, compression=None, max_size=None)
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                await socket.send(encode(self._hello), text=True)
                self.welcome = expect(decode(await socket.recv(decode=False)), WelcomeReply)
        except BaseException:
            await socket.close()
            raise
        self._hello = msgspec.structs.replace(self._hello, token=self.welcome.token)
        return socket

    async def _keep(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._listen(socket)
                log.warning("lost the connection; trying again")
                socket = self._socket = await self._sign_in_again()
                self.wake()
        except asyncio.CancelledError:
            self._failure = ConnectionLost("the client is closed")
        except Exception as error:
            self._failure = error
        self.wake()

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            while True:
                reply = decode(await socket.recv(decode=False))
                self._hear(reply)
                if reply.id is not None and (replies := self._waiting.get(reply.id)):
                    replies.put_nowait(reply)
                self.wake()
        except ConnectionClosed:
            pass
        finally:
            self._socket, self.losses = None, self.losses + 1
            for replies in self._waiting.values():
                replies.put_nowait(None)
            await socket.close()
        self._hear(None)

    async def _sign_in_again(self) -> ClientConnection:
        pause = FIRST_PAUSE
        while True:
            await asyncio.sleep(random.uniform(0.5, 1) * pause)
            pause = min(2 * pause, LONGEST_PAUSE)
            try:
                return await self._sign_in()
            except (OSError, WebSocketException):
                pass
            except ProtocolError as error:
                if error.code != "limit":
                    raise

    def wake(self) -> None:
        """Has all who wait in `until` look again."""
        self._change.set()
        self._change.clear()
