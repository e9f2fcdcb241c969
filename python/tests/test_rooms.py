import asyncio
import subprocess
import sys
from contextlib import aclosing

import pytest
from conftest import ROOT

from grounded_decision import ProtocolError, bot, protocol
from grounded_decision.client import RoomOptions, SessionSpec, connect


def run(work):
    return asyncio.run(asyncio.wait_for(work, 90))


def test_two_example_bots_finish_rated_games_across_restarts(server):
    command = [sys.executable, ROOT / "examples/lobby_bot.py", server.url, "6"]
    with (
        subprocess.Popen([command[0], "-u", *command[1:]], stdout=subprocess.PIPE) as first,
        subprocess.Popen(command, stdout=subprocess.PIPE) as second,
    ):
        try:
            lines = []
            for _ in range(3):
                lines.append(first.stdout.readline())
                server.kill()
                server.start()
            other = second.communicate(timeout=90)[0].splitlines(keepends=True)
            assert lines + first.stdout.readlines() == other and len(set(other)) == 6
        finally:
            first.kill()
            second.kill()

    async def leaderboard():
        async with connect(server.url) as client:
            request = protocol.LeaderboardRequest("connect4")
            return (await client.request(request, protocol.LeaderboardReply)).rows

    assert [(row.games, row.player.bot) for row in run(leaderboard())] == [(6, True)] * 2


def test_bots_play_on_when_the_server_dies_in_the_middle_of_a_game(server):
    asked = []

    def choose(turn):
        asked.append(turn.index)
        if turn.index in (2, 5):
            server.kill()
            server.start()
        return turn.legal[0]

    async def player():
        async with connect(server.url) as client:
            return await anext(
                bot.results(client, choose, SessionSpec("tictactoe"), RoomOptions(rated=True))
            )

    async def both():
        return await asyncio.gather(player(), player())

    first, second = run(both())
    assert (first.id, first.outcome.winner, asked) == (second.id, 0, list(range(7)))


def test_a_bot_that_fails_resigns(server):
    async def illegal(turn):
        return "10"

    spec = SessionSpec("tictactoe", agents=["you", "random"])

    async def main():
        async with connect(server.url) as client:
            room = await client.seek(spec)
            with pytest.raises(ProtocolError, match="10"):
                await bot.play(room, illegal)
            return room.state.ended_by

    assert run(main()) == "resign"


def test_a_spectator_of_a_private_room_follows_it_across_a_restart(server):
    async def main():
        async with (
            connect(server.url, name="Host") as host,
            connect(server.url, view="full") as guest,
        ):
            spec = SessionSpec("connect4", agents=["you", "greedy"])
            room = await host.join((await host.create(spec, RoomOptions(private=True))).id)
            with pytest.raises(ProtocolError, match="invite"):
                await guest.watch(room.id)
            watched = await guest.watch(room.id, room.watch_invite)
            server.kill()
            server.start()
            await room.move("4")
            await room.say("well played")
            while watched.frame.index < 2 or not watched.chat:
                await watched.changed()
            assert (watched.seat, watched.chat[0].player.name) == (None, "Host")

    run(main())


def test_a_cancelled_seek_is_withdrawn_and_a_closed_stream_cancelled(server):
    async def main():
        async with connect(server.url) as client:
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(client.seek(SessionSpec("go")), 0.5)
            assert (await client.request(protocol.RoomsRequest(), protocol.RoomsReply)).seeks == []
            spec = SessionSpec("snake", size="30x30")
            await client.request(protocol.OpenRequest(spec), protocol.TurnsReply)
            steps = client.stream(
                protocol.StepRequest(count=10_000, stream=True), protocol.TurnsReply
            )
            async with aclosing(steps):
                assert (await anext(steps)).partial
            now = await client.request(protocol.FrameRequest(), protocol.FramesReply)
            assert 0 < now.frames[0].index < 10_000
        with pytest.raises(ProtocolError, match="token"):
            async with connect(server.url, token="forged"):
                pass

    run(main())
