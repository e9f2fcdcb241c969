"""Plays seeded random games of checkers, with pydraughts as the referee of every move and export.

Usage: checkers.py BINARY
"""

import json
import random
import subprocess
import sys
import tempfile
from typing import Any

from draughts import Board, Move  # type: ignore[import-untyped]
from draughts.PDN import PDNReader, PDNWriter  # type: ignore[import-untyped]

GAMES = 25
MOST_PLIES = 200
# A king that can circle back, a capture that crowns, and two routes to one square.
POSITIONS = ["B:W6,7,14,15,22,23:BK2", "B:W26,27,K9:B22,1", "B:W6,7,14,15,32:B2"]


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.requests, self.replies = process.stdin, process.stdout

    def ask(self, kind: str, **fields: object) -> Any:
        print(json.dumps({"type": kind, **fields}), file=self.requests, flush=True)
        reply = json.loads(self.replies.readline())
        assert reply["type"] != "error", reply
        return reply


def notation(move: Move) -> str:
    return ("x" if move.has_captures else "-").join(map(str, move.steps_move))


def pieces(fen: str) -> list[set[str]]:
    """A FEN's fields, whatever the order of their squares."""
    turn, *sides = fen.split(":")
    return [{turn}, *({side[0], *side[1:].split(",")} for side in sides)]


def play(server: Server, seed: int, position: str | None) -> tuple[Board, list[str]]:
    rules = {"repetition": False, "quiet_plies": 0}
    spec = {"game": "checkers", "agents": ["you", "you"], "rules": rules, "position": position}
    turn = server.ask("open", spec=spec)["turns"][0]
    board, rng = Board("english", position or "startpos"), random.Random(seed)
    played: list[str] = []
    while True:
        legal = {notation(move): move for move in board.legal_moves()}
        assert pieces(turn["position"]) == pieces(board.fen), (turn, board.fen)
        assert sorted(turn["legal"]) == sorted(legal), (turn, list(legal))
        if not legal:
            assert turn["outcome"]["winner"] == int(board.fen.startswith("B")), turn
        if not legal or len(played) == MOST_PLIES:
            return board, played
        played.append(rng.choice(sorted(legal)))
        board.push(legal[played[-1]])
        turn = server.ask("submit", move=played[-1])["turns"][0]


def check_records(server: Server, board: Board, played: list[str]) -> None:
    """Each side reads what the other writes."""
    ours = server.ask("export", format="pdn")["text"]
    (read,) = PDNReader(pdn_text=ours).games
    result = "*" if board.legal_moves() else "0-1" if board.fen.startswith("B") else "1-0"
    assert (read.variant, read.moves, read.tags["Result"]) == ("english", played, result), ours
    with tempfile.NamedTemporaryFile("r") as theirs:
        PDNWriter(theirs.name, board=board, game_ending=result)
        for text in ours, theirs.read():
            (game,) = server.ask("import", text=text, format="pdn")["games"]
            assert game["spec"] and game["spec"]["moves"] == played, (game, text)


def main(binary: str) -> None:
    command, pipe, plies = [binary, "serve", "--stdio"], subprocess.PIPE, 0
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        server = Server(process)
        server.ask("hello", view="lean")
        for seed in range(GAMES):
            board, played = play(server, seed, None)
            check_records(server, board, played)
            plies += len(played)
        # pydraughts numbers the moves from a FEN as if White went first, so it cannot read these.
        for seed, position in enumerate(POSITIONS * 3):
            plies += len(play(server, seed, position)[1])
    print(f"checkers: pydraughts agrees on {plies} plies and {GAMES} records")


if __name__ == "__main__":
    main(sys.argv[1])
