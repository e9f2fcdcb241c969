"""Runs the manual's examples. Those for JavaScript and the page are run by web/tests."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, Server
from mcp import Client, StdioServerParameters
from websockets.sync.client import connect

from grounded_decision import client
from grounded_decision.protocol import RoomsReply, RoomsRequest

PAGES = {
    str(page.relative_to(ROOT)): re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.S | re.M)
    for page in [ROOT / "README.md", ROOT / "python/README.md", *sorted(ROOT.glob("docs/*.md"))]
}
URL = "ws://127.0.0.1:8787/ws"

# These build, install or test the project, or need Docker, other machines or an outside engine.
NOT_RUN = re.compile(
    r"^(\w+=\S+ )*(cargo (?!run)|cd |cp |docker |git |node |np[mx] |pip |tests/|bench/)"
    r"|\bnim\b|0\.0\.0\.0|postgres://|gtp:"
)
# Any other command is one of these, with no path that leads out of its folder.
RUNNABLE = re.compile(r"(grounded-decision|openssl|python3) (?!.*[ =][/~])")
# What keeps a command's work short.
SHORTER = {"compare": "--games 2", "play": "--max-steps 4", "audit connect4": "--oracle quick"}
# The files that the manual takes a reader to have. `mine.yaml` is the page's own package.
FILES = {
    "match.pdn": "1. 11-15 23-19 *\n" * 3,
    "games/go.json": '{"game": "go", "moves": ["E5"]}',
}
# What prints the output that a page shows: a command, and what is typed.
SHOWN = {
    "README.md": ("grounded-decision play tictactoe --guarded --you-play O --moves 1", "2\n"),
    "docs/tabletop.md": (
        "sed '19s/face]/up]/' mine.yaml | grounded-decision play tabletop --package -",
        "",
    ),
}
# What leads on from a page's requests to the replies that it shows.
SEQUELS = {
    "docs/protocol.md": [
        {"type": "submit", "id": 2, "move": "5"},
        {"type": "hello", "view": "lean"},
        {"type": "undo", "count": 2},
        {"type": "submit", "move": "5", "respond": True},
    ]
}


def blocks(page, language):
    return [text for named, text in PAGES[page] if named == language]


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


def json_values(page):
    text = "".join(blocks(page, "json"))
    while text := text.lstrip():
        value, end = json.JSONDecoder().raw_decode(text)
        text = text[end:]
        yield value


@pytest.fixture
def shell(page, tmp_path):
    """Starts a command in a reader's folder, where a server takes a free port."""
    for name, text in (FILES | {"mine.yaml": "".join(blocks(page, "yaml"))}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "grounded-decision").symlink_to(Path(os.environ["GROUNDED_BIN"]).resolve())
    env = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "HOME": tmp_path,
        "GROUNDED_LISTEN": "127.0.0.1:0",
    }

    def start(line, **more):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(
            ["bash", "-c", line], cwd=tmp_path, env=env | more, encoding="utf-8", **pipes
        )

    return start


def commands(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        line = re.sub(r"^cargo run( --release)? --", "grounded-decision", line.split("  #")[0])
        if line and not NOT_RUN.search(line):
            yield line


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_succeed(page, shell):
    for line in commands(page):
        assert RUNNABLE.match(line), f"{line} is neither RUNNABLE nor NOT_RUN"
        if line.startswith("grounded-decision serve"):
            with shell(f"exec {line}") as process:
                is_serving = any(told.startswith("listening on") for told in process.stdout)
                process.terminate()
            assert is_serving, line
        elif line.startswith("grounded-decision bot"):
            server = Server("memory")
            url = server.socket_url
            with shell(f"exec {line.replace(URL, url)}", GROUNDED_URL=url) as bot:
                try:
                    asyncio.run(asyncio.wait_for(play_against(bot, url), 60))
                finally:
                    bot.kill()
                    server.kill()
        else:
            for start, flags in SHORTER.items():
                if line.startswith(f"grounded-decision {start}"):
                    line = re.sub(rf" {flags.split()[0]} \d+", "", line) + f" {flags}"
            with shell(f"timeout 120 {line}") as process:
                told = process.communicate()[0]
            assert process.returncode == 0, f"{line}\n{told}"


async def play_against(bot, url):
    """Finds the bot's room in the lobby, and plays until each side has moved."""
    async with client.connect(url) as person:
        rooms = []
        while not rooms:
            assert bot.poll() is None, bot.stdout.read()
            await asyncio.sleep(0.01)
            listed = (await person.request(RoomsRequest(), RoomsReply)).rooms
            rooms = [room for room in listed if any(seat.player for seat in room.seats)]
        room = await person.join(rooms[0].id)
        while room.version < 2:
            await (room.move(room.turn.legal[0]) if room.is_my_turn else room.changed())


def ask(socket, request):
    request = {"id": 0} | request
    socket.send(json.dumps(request))
    while (reply := json.loads(socket.recv(timeout=60))).get("id") != request["id"]:
        pass
    return reply


@pytest.mark.parametrize("page", sorted({*pages_with("")} - {"docs/architecture.md"}))
def test_output_is_as_shown(page, shell):
    line, typed = SHOWN[page]
    told = [line.strip() for line in shell(line).communicate(typed, timeout=60)[0].splitlines()]
    for shown in "".join(blocks(page, "")).splitlines():
        assert any(line.endswith(shown.strip()) for line in told), "\n".join([shown, *told])


@pytest.mark.parametrize("page", sorted({*pages_with("json")} - {"docs/game42.md", "docs/mcp.md"}))
def test_requests_are_taken_and_replies_are_as_shown(page, server):
    shown, room = [], ""
    with connect(server.socket_url) as socket, connect(server.socket_url) as other:
        ask(other, {"type": "hello"})
        for value in json_values(page):
            if value.get("type", "error") == "error":
                shown.append(value)
                continue
            reply = ask(socket, json.loads(json.dumps(value).replace("ROOM", room)))
            assert reply["type"] != "error", reply
            room = reply.get("room", room)
            if value["type"] == "join":
                ask(other, {"type": "join", "room": room})
        replies = [ask(socket, request) for request in SEQUELS.get(page, [])]
    turns = [turn for reply in replies for turn in reply.get("turns", [])]
    for value in shown:
        assert value in replies + turns


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page}:{number}")
        for page in pages_with("python")
        for number, code in enumerate(blocks(page, "python"), 1)
    ],
)
def test_python_runs(code, server, tmp_path):
    # An environment that has the wheel gets no other way to the package or the server.
    python = os.environ.get("GROUNDED_EXAMPLES_PYTHON")
    command = [python or sys.executable, "-c", code.replace(URL, server.url)]
    subprocess.run(command, cwd=tmp_path, env={} if python else None, check=True, timeout=120)


def test_the_mcp_settings_start_the_tools():
    [settings] = json_values("docs/mcp.md")
    path = {"PATH": str(Path(os.environ["GROUNDED_BIN"]).resolve().parent)}

    async def tools():
        server = StdioServerParameters(**settings["mcpServers"]["games"], env=path)
        async with Client(server) as client:
            return (await client.list_tools()).tools

    assert asyncio.run(tools())


def test_the_seal_follows_from_the_credential_and_the_code_shown():
    page, names = "docs/game42.md", {}
    exec("".join(blocks(page, "python")), names)
    text, [credential] = (ROOT / page).read_text(), json_values(page)
    axes = ["compute", "connection", "delegation", "protection", "memory", "value"]
    credentials = [
        json.dumps(credential)
        .replace(".head", f".{station}")
        .replace("lead advisor", role)
        .replace("compute", axis)
        for axis in axes
        for station, role in re.findall(r"^\| \d \| `(.*)` \| .* \| (.*) \|$", text, re.M)
    ]
    seal = names["seal"](map(json.loads, credentials))
    command = [os.environ["GROUNDED_BIN"], "play", "game42", "--view", "json"]
    assert seal in text and seal in subprocess.check_output(command, encoding="utf-8")


def test_every_kind_of_example_is_run():
    kinds = {kind for found in PAGES.values() for kind, _ in found}
    assert kinds == {"", "sh", "json", "python", "yaml", "js", "html", "text"}
