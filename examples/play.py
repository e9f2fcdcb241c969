"""Plays one game against the `gated` agent, and prints what its gate decides.

pip install websockets jsonschema
python play.py [URL] [GAME]
"""

import argparse
import json
import sys
from typing import Any
from urllib.parse import urljoin
from urllib.request import urlopen

from jsonschema import Draft202012Validator
from websockets.sync.client import connect

Json = dict[str, Any]


def reply_validator(url: str) -> Draft202012Validator:
    """Fetches the schema that is served beside the socket."""
    with urlopen(urljoin(url.replace("ws", "http", 1), "schema.json")) as response:
        schema = json.load(response)
    return Draft202012Validator({"$defs": schema["$defs"], "$ref": "#/$defs/Reply"})


def choose_move(frame: Json) -> str:
    """Your strategy goes here. This one takes the first legal move."""
    return str(frame["legal_moves"][0]["notation"])


def show(decision: Json) -> None:
    print(f"{decision['player']} plays {decision['move']}")
    if decision["verdict"] is not None:
        print(f"  gate: {decision['verdict']}, on the proposal {decision['proposal']}")
    for check in decision["checks"]:
        mark = "passed" if check["passed"] else "failed"
        print(f"    {check['name']} {mark}: {check['explanation']}")


def play(url: str, game: str) -> None:
    validator = reply_validator(url)
    with connect(url, max_size=None) as socket:

        def ask(request: Json) -> Json:
            socket.send(json.dumps(request))
            reply: Json = json.loads(socket.recv())
            validator.validate(reply)
            if reply["type"] == "error":
                sys.exit(f"{reply['reason']}: {reply['message']}")
            return reply

        reply = ask({"type": "open", "spec": {"game": game, "agents": ["you", "gated"]}})
        frame = reply["frames"][0]
        while frame["to_move"] is not None:
            reply = ask({"type": "submit", "move": choose_move(frame), "respond": True})
            for frame in reply["frames"]:
                show(frame["decision"])

    print(f"Result: {frame['outcome']['reason']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play one game against the gated agent.")
    parser.add_argument("url", nargs="?", default="ws://127.0.0.1:8787/ws")
    parser.add_argument("game", nargs="?", default="tictactoe")
    arguments = parser.parse_args()
    play(arguments.url, arguments.game)
