"""Checks Go against OpenSpiel, and its SGF against sgfmill. Usage: go.py BINARY"""

import json
import random
import subprocess
import sys
from typing import Any

import pyspiel
from sgfmill import sgf, sgf_moves

KOMI = 7.5
GAMES_BY_SIDE = {5: 100, 9: 40, 13: 6, 19: 3}
SYMBOLS = {"b": "X", "w": "O", None: "."}


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.ask(type="hello", view="lean")

    def ask(self, **request: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert reply["type"] != "error", (request, reply)
        return reply

    def open(self, side: int, **rules: Any) -> Any:
        spec = {"game": "go", "size": str(side), "agents": ["you", "you"], "rules": rules}
        return self.ask(type="open", spec=spec)["turns"][0]


def rows(turn: Any) -> list[str]:
    return str(turn["position"]).split()[0].split("/")


def check_export(server: Server, turn: Any) -> Any:
    """Has sgfmill replay the open session's export, which must end on this turn's board."""
    record = sgf.Sgf_game.from_bytes(server.ask(type="export", format="sgf")["text"].encode())
    board, plays = sgf_moves.get_setup_and_moves(record)
    for colour, point in plays:
        if point is not None:
            board.play(*point, colour)
    lines = range(board.side)
    seen = ["".join(SYMBOLS[board.get(row, column)] for column in lines) for row in lines]
    assert (seen[::-1], len(plays)) == (rows(turn), turn["index"])
    if turn["to_move"] is None:
        black, white = turn["scores"]
        lead = board.area_score() - record.get_komi()
        assert lead == black - white
        assert record.get_root().get("RE") == f"{'B' if lead > 0 else 'W'}+{abs(lead):g}"
    return record


def check_random_game(server: Server, side: int, rng: random.Random) -> int:
    """OpenSpiel bars only simple ko. It ends a game at a longer cycle, and at a move limit."""
    state = pyspiel.load_game("go", {"board_size": side, "komi": KOMI}).new_initial_state()
    turn = server.open(side, ko="simple", komi=KOMI)
    while not state.is_terminal():
        actions = {state.action_to_string(a)[2:].upper(): a for a in state.legal_actions()}
        assert sorted(actions) == sorted(move.upper() for move in turn["legal"]), turn
        assert state.current_player() == turn["to_move"]
        move = rng.choice(sorted(actions))
        state.apply_action(actions[move])
        turn = server.ask(type="submit", move=move)["turns"][0]
        drawn = [line.split()[1] for line in str(state).splitlines() if line[:2].strip().isdigit()]
        assert [row.replace("+", ".") for row in drawn] == rows(turn), turn
    if turn["to_move"] is None and any(state.returns()):
        assert state.returns()[turn["outcome"]["winner"]] == 1, turn
    check_export(server, turn)
    return int(turn["index"])


def check_handicap_and_escapes(server: Server, binary: str) -> None:
    server.open(19, handicap=5)
    turn = server.ask(type="submit", move="R3")["turns"][0]
    assert check_export(server, turn).get_handicap() == 5

    tags = {"PB": "bot[3k]", "PW": "本因坊", "C": "ends in a backslash \\"}
    theirs = sgf.Sgf_game(9)
    for tag, value in tags.items():
        theirs.get_root().set(tag, value)
    [game] = server.ask(type="import", text=theirs.serialise().decode(), format="sgf")["games"]
    assert game["tags"] == tags, game
    exported = subprocess.check_output([binary, "export", "-"], input=theirs.serialise())
    ours = sgf.Sgf_game.from_bytes(exported).get_root()
    assert {tag: ours.get(tag) for tag in tags} == tags


def main() -> None:
    command, pipe = [sys.argv[1], "serve", "--stdio"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        server, rng = Server(process), random.Random(1)
        sides = [side for side, games in GAMES_BY_SIDE.items() for _ in range(games)]
        moves = sum(check_random_game(server, side, rng) for side in sides)
        check_handicap_and_escapes(server, sys.argv[1])
    print(f"go: {len(sides)} games and {moves} moves agree with OpenSpiel and sgfmill")


if __name__ == "__main__":
    main()
