"""An async client, for rooms and for any request of the protocol."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

from . import protocol
from ._connection import Connection
from ._wire import DEFAULT_URL, R
from .errors import ConnectionLost, ProtocolError
from .protocol import DoneReply, RoomOptionsInput, RoomReply, RoomState, SessionSpec
from .room import Room

__all__ = ["Client", "Room", "RoomOptions", "SessionSpec", "connect"]

RoomOptions = RoomOptionsInput


class Client:
    """A signed-in player. After a lost connection it signs in again, and returns to its rooms."""

    def __init__(self, url: str, hello: protocol.HelloRequest) -> None:
        self._connection = Connection(url, hello, self._hear)
        self.rooms: dict[str, Room] = {}
        self._invites: dict[str, str | None] = {}
        self._resuming: dict[str, asyncio.Task[None]] = {}
        self._pushed: Room | None = None

    @property
    def player(self) -> protocol.Player:
        return self._connection.welcome.player

    @property
    def token(self) -> str:
        """Signs this player in again. It is a secret."""
        return self._connection.welcome.token

    async def request(self, request: protocol.Request, kind: type[R]) -> R:
        """Any request, with the class of its reply."""
        return await self._connection.request(request, kind)

    def stream(self, request: protocol.Request, kind: type[R]) -> AsyncGenerator[R, None]:
        """Each reply to a request that has `stream=True`. Closing it cancels the request."""
        return self._connection.stream(request, kind)

    async def create(self, spec: SessionSpec, options: RoomOptions | None = None) -> Room:
        """Makes a room and enters it, without a seat."""
        made = await self.request(protocol.CreateRequest(spec, options=options), RoomReply)
        return self.rooms[made.room]

    async def join(self, room: str, seat: int | None = None, invite: str | None = None) -> Room:
        request = protocol.JoinRequest(room, seat=seat, invite=invite)
        return self.rooms[(await self._connection.insist(request, RoomReply)).room]

    async def watch(self, room: str, invite: str | None = None) -> Room:
        request = protocol.WatchRequest(room, invite=invite)
        entered = (await self._connection.insist(request, RoomReply)).room
        self._invites[entered] = invite
        return self.rooms[entered]

    async def leave(self, room: Room) -> None:
        if resuming := self._resuming.pop(room.id, None):
            resuming.cancel()
        await self._connection.insist(protocol.LeaveRequest(room.id), DoneReply)
        self.rooms.pop(room.id, None)
        self._invites.pop(room.id, None)

    async def unfinished(self, game: str) -> list[RoomState]:
        """The rooms of a game in which this player has a seat, and that are not over."""
        found = dict[str, RoomState]()
        for status in ("waiting", "playing"):
            request = protocol.RoomsRequest(game=game, status=status, mine=True)
            listed = await self._connection.insist(request, protocol.RoomsReply)
            for room in listed.rooms:
                if any(seat.player and seat.player.id == self.player.id for seat in room.seats):
                    found[room.id] = room
        return list(found.values())

    async def seek(self, spec: SessionSpec, options: RoomOptions | None = None) -> Room:
        """Waits for players who seek the same game. Cancelling it withdraws the seek."""
        connection = self._connection
        known = {room.id for room in await self.unfinished(spec.game)}
        self._pushed = None
        try:
            while not (room := await self._seek_once(protocol.SeekRequest(spec, options=options))):
                # A match may have been made just as the connection was lost.
                for state in await self.unfinished(spec.game):
                    if state.id not in known:
                        return await self.join(state.id)
        except asyncio.CancelledError:
            with suppress(TimeoutError, ConnectionError):
                await asyncio.wait_for(connection.request(protocol.UnseekRequest(), DoneReply), 1)
            raise
        return room

    async def _seek_once(self, request: protocol.SeekRequest) -> Room | None:
        """None if the seek was lost before it was met."""
        connection, losses = self._connection, self._connection.losses
        try:
            await connection.request(request, DoneReply)
            await connection.until(lambda: self._pushed or connection.losses != losses)
        except ConnectionLost:
            pass
        except ProtocolError as error:
            if error.reason != "retry":
                raise
            await asyncio.sleep(1)
        return self._pushed

    def _hear(self, message: protocol.Reply | None) -> None:
        match message:
            case protocol.UpdateReply(room=room) if room in self.rooms:
                self.rooms[room]._apply(message)
            case RoomReply(room=room) if room in self.rooms:
                self.rooms[room]._start_from(message)
            case RoomReply():
                self.rooms[message.room] = entered = Room(self._connection, message)
                is_rematch = any(old.state.next_room == entered.id for old in self.rooms.values())
                if message.id is None and not is_rematch:
                    self._pushed = entered
            case None | protocol.ErrorReply(reason="room_lost"):
                for id, kept in self.rooms.items():
                    if id not in self._resuming or self._resuming[id].done():
                        self._resuming[id] = asyncio.create_task(
                            kept._resume(self._invites.get(id))
                        )


@asynccontextmanager
async def connect(
    url: str = DEFAULT_URL,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    view: Literal["full", "lean", "tensor"] = "lean",
) -> AsyncIterator[Client]:
    """Signs in with `token`, or else as a new guest."""
    client = Client(url, protocol.HelloRequest(view=view, name=name, token=token, bot=bot))
    await client._connection.open()
    try:
        yield client
    finally:
        await client._connection.close()
        await asyncio.gather(*client._resuming.values())
