"""A room as one of its readers knows it."""

from collections.abc import AsyncIterator

from . import protocol
from ._connection import Connection
from .errors import ProtocolError
from .protocol import RoomReply, UpdateReply


class Room:
    """Its fields follow the server's updates. `turn` or `frame` is set, as the view has it."""

    def __init__(self, connection: Connection, snapshot: RoomReply) -> None:
        self._connection = connection
        self.id = snapshot.room
        self._failure: Exception | None = None
        self._start_from(snapshot)

    @property
    def is_over(self) -> bool:
        return self.state.status in ("finished", "aborted")

    @property
    def is_my_turn(self) -> bool:
        position = self.turn or self.frame
        is_playing = self.state.status == "playing" and self.seat is not None
        return is_playing and position is not None and position.to_move == self.seat

    async def changed(self) -> None:
        """Waits for the next update."""
        seq = self.seq
        await self._connection.until(lambda: self.seq != seq or self._failure)
        if self._failure:
            raise self._failure

    async def turns(self) -> AsyncIterator[int]:
        """The version of each position in which you are to move, until the game is over."""
        last = None
        while not self.is_over:
            if self.is_my_turn and self.version != last:
                yield (last := self.version)
            else:
                await self.changed()

    async def move(self, move: str, version: int | None = None) -> None:
        """Plays exactly once, whatever happens to the connection.

        `version` is that of the position that the move answers; the present one by default.
        """
        version = self.version if version is None else version
        await self._connection.insist(
            protocol.MoveRequest(room=self.id, version=version, move=move), UpdateReply
        )

    async def input(self, move: str) -> None:
        """Queues a move for a tick, in a real-time room."""
        await self._connection.request(
            protocol.InputRequest(room=self.id, move=move), protocol.DoneReply
        )

    async def act(self, action: protocol.Action, offer: int | None = None) -> None:
        request = protocol.ActRequest(room=self.id, action=action, offer=offer)
        await self._connection.request(request, UpdateReply)

    async def say(self, text: str) -> None:
        await self._connection.request(protocol.SayRequest(room=self.id, text=text), UpdateReply)

    def _start_from(self, snapshot: RoomReply) -> None:
        self.seq, self.version, self.seat = snapshot.seq, snapshot.version, snapshot.seat
        self.state, self.info, self.chat = snapshot.state, snapshot.session, list(snapshot.chat)
        self.turn, self.frame, self.clocks = snapshot.turn, snapshot.frame, snapshot.clocks
        self.invite, self.watch_invite = snapshot.invite, snapshot.watch_invite

    def _apply(self, update: UpdateReply) -> None:
        if update.seq <= self.seq:
            return
        self.seq, self.version = update.seq, update.version
        self.state, self.clocks = update.state or self.state, update.clocks or self.clocks
        self.turn, self.frame = update.turn or self.turn, update.frame or self.frame
        if update.said:
            self.chat.append(update.said)

    async def _resume(self, invite: str | None) -> None:
        """`watch` gives a player their seat, and never takes a new one."""
        try:
            await self._connection.insist(protocol.WatchRequest(self.id, invite=invite), RoomReply)
        except (ProtocolError, ConnectionError) as error:
            self._failure = error
            self._connection.wake()
