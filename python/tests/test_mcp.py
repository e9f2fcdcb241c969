import asyncio
import os
import re

from mcp import Client, StdioServerParameters


def with_tools(play):
    async def main():
        async with Client(
            StdioServerParameters(command=os.environ["GROUNDED_BIN"], args=["mcp"])
        ) as client:

            async def call(tool, is_error=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == is_error, result
                assert "\x1b" not in result.content[0].text
                return result.content[0].text

            names = {tool.name for tool in (await client.list_tools()).tools}
            assert names == {"games", "rules", "start", "look", "move", "analyse", "audit"}
            await play(call)

    asyncio.run(asyncio.wait_for(main(), 120))


def legal(text):
    listed = re.search(r"Moves: (.*)", text)[1]
    return listed.split(" · " if " · " in listed else None)


def test_the_official_client_plays_a_whole_game():
    async def play(call):
        assert "1 to 9" in await call("rules", game="tictactoe")
        text = await call("start", game="tictactoe", opponent="search", seat="O", seed=1)
        handle = re.match(r"Handle: (\S+)", text)[1]
        assert "1. X (search) plays" in text and "Moves:" not in text
        assert "exact" in await call("analyse", handle=handle)
        board = text = await call("look", handle=handle, legal_moves=True)
        (taken,) = set("123456789") - set(legal(text))
        assert "is illegal" in await call("move", is_error=True, handle=handle, move=taken)
        sentence = f"I could play {legal(text)[0]}, but I choose {taken}"
        assert "is not a move" in await call("move", is_error=True, handle=handle, move=sentence)
        assert await call("look", handle=handle, legal_moves=True) == board
        while "The game is over" not in text:
            text = await call("move", handle=handle, move=legal(text)[-1], legal_moves=True)
            assert "O (you) plays" in text and "X (search) plays" in text
        assert "X wins" in text
        assert "Blunder at move" in await call("audit", handle=handle)
        assert "over" in await call("move", is_error=True, handle=handle, move="1")

    with_tools(play)


def test_every_game_can_be_read_started_and_played():
    async def play(call):
        games = [line.split()[0] for line in (await call("games")).splitlines()[1:]]
        assert len(games) >= 11
        for game in games:
            assert "move" in await call("rules", game=game)
            text = await call("start", game=game, opponent="random", legal_moves=True)
            handle = re.match(r"Handle: (\S+)", text)[1]
            assert "(you) plays" in await call("move", handle=handle, move=legal(text)[0])
        assert "as O." in await call("start", game="tictactoe", seat=2)
        assert "choose" in await call("start", is_error=True, game="chess")
        assert "komi" in await call("start", is_error=True, game="go", settings={"komi": "lots"})
        assert "colour" in await call("start", is_error=True, game="go", colour="red")
        assert "handle" in await call("look", is_error=True, handle="go-99")

    with_tools(play)
