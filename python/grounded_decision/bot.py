"""Makes a bot of one function from a turn to a move."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import count

from ._connection import log
from ._wire import DEFAULT_URL
from .client import Client, Room, RoomOptions, connect
from .errors import ProtocolError
from .protocol import RoomState, SessionSpec, Turn

__all__ = ["RoomOptions", "SessionSpec", "Turn", "play", "results", "run"]

Choose = Callable[[Turn], str | Awaitable[str]]

# A matched player who has not come by then is not waited for.
STARTING_SECONDS = 60


async def play(room: Room, choose: Choose) -> RoomState:
    """Plays a room to its end. If `choose` fails or gives an illegal move, the bot resigns."""
    async for version in room.turns():
        assert room.turn, "a bot needs the lean or tensor view"
        try:
            # On a thread, so that the connection is kept alive meanwhile.
            chosen = await asyncio.to_thread(choose, room.turn)
            await room.move(await chosen if inspect.isawaitable(chosen) else chosen, version)
        except Exception as error:
            # The game has moved on, as when a flag has fallen.
            if isinstance(error, ProtocolError) and error.reason in ("stale", "game_over"):
                continue
            with suppress(ProtocolError, ConnectionError):
                await room.act("resign")
            raise
    return room.state


async def _has_started(room: Room) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(STARTING_SECONDS):
            while room.state.status == "waiting":
                await room.changed()
    return room.state.status != "waiting"


async def results(
    client: Client, choose: Choose, spec: SessionSpec, options: RoomOptions | None = None
) -> AsyncIterator[RoomState]:
    """Finishes the player's games, then seeks one after another. Gives each as it ends."""
    unfinished = await client.unfinished(spec.game)
    while True:
        room = await (
            client.join(unfinished.pop().id) if unfinished else client.seek(spec, options)
        )
        state = await play(room, choose) if await _has_started(room) else None
        await client.leave(room)
        if state:
            yield state


def run(
    choose: Choose,
    game: str | SessionSpec,
    url: str = DEFAULT_URL,
    *,
    options: RoomOptions | None = None,
    games: int | None = None,
    name: str | None = None,
    token: str | None = None,
) -> list[RoomState]:
    """Plays `games` games and gives their results, or with None plays until it is stopped."""
    spec = SessionSpec(game) if isinstance(game, str) else game

    async def main() -> list[RoomState]:
        kept = []
        async with connect(url, name=name, token=token, bot=True) as client:
            ending = results(client, choose, spec, options)
            for _ in count() if games is None else range(games):
                state = await anext(ending)
                log.info("room %s: %s", state.id, state.outcome and state.outcome.reason)
                kept += [] if games is None else [state]
        return kept

    return asyncio.run(main())
