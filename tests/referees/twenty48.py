"""Checks 2048's slides, scores and endings against OpenSpiel. Usage: twenty48.py BINARY"""

import json
import random
import subprocess
import sys
from typing import Any

import pyspiel

GAMES_BY_WORLD = {"random": 60, "evil": 10, "evil:0.5": 10}
SIDE = 4
GAME = pyspiel.load_game("2048", {"max_tile": 131072})


def ask(process: "subprocess.Popen[str]", **request: Any) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps(request) + "\n")
    process.stdin.flush()
    reply = json.loads(process.stdout.readline())
    assert reply["type"] != "error", (request, reply)
    return reply


def our_tiles(turn: Any) -> list[int]:
    return [int(tile) for tile in turn["position"].replace("/", ",").split(",")]


def their_tiles(state: Any) -> list[int]:
    return [int(tile) for tile in str(state).split()]


def slides(state: Any) -> dict[str, int]:
    """The moves that change OpenSpiel's board.

    Its own `legal_actions` misses a move that only merges a tile which the last move made.
    """
    changing = [action for action in range(4) if str(state.child(action)) != str(state)]
    return {state.action_to_string(action).lower(): action for action in changing}


def copy_new_tiles(state: Any, turn: Any) -> None:
    """Gives OpenSpiel the tiles that our world chose. Any other difference fails."""
    for cell, (ours, theirs) in enumerate(zip(our_tiles(turn), their_tiles(state), strict=True)):
        if ours != theirs:
            row, column = divmod(cell, SIDE)
            spawn = f"{ours} added to row {row + 1}, column {column + 1}"
            possible = {state.action_to_string(a): a for a in state.legal_actions()}
            assert spawn in possible, (str(state), turn)
            state.apply_action(possible[spawn])
    assert not state.is_chance_node(), turn


def check_game(process: "subprocess.Popen[str]", world: str, seed: int) -> int:
    """Plays at random, after an opening by our search in every tenth game, for larger tiles."""
    rng, state = random.Random(seed), GAME.new_initial_state()
    spec = {"game": "2048", "world": world, "seed": seed, "rules": {"target": 0}}
    ask(process, type="open", spec=spec | {"agents": ["search:3"]})
    opening = ask(process, type="step", count=800)["turns"] if seed % 10 == 0 else []
    planned = (turn["move"] for turn in opening)

    turn = ask(process, type="open", spec=spec | {"agents": ["you"]})["turns"][0]
    copy_new_tiles(state, turn)
    while not state.is_terminal():
        assert sorted(slides(state)) == sorted(turn["legal"]), turn
        move = next(planned, None) or rng.choice(turn["legal"])
        state.apply_action(slides(state)[move])
        turn = ask(process, type="submit", move=move)["turns"][0]
        copy_new_tiles(state, turn)
        assert state.returns() == turn["scores"], turn
    assert turn["outcome"]["reason"].endswith(f" {max(their_tiles(state))}"), turn
    return int(turn["index"])


def main() -> None:
    command, pipe = [sys.argv[1], "serve", "--stdio"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        ask(process, type="hello", view="lean")
        games = [(world, seed) for world, count in GAMES_BY_WORLD.items() for seed in range(count)]
        moves = sum(check_game(process, world, seed) for world, seed in games)
    print(f"2048: {len(games)} games and {moves} moves agree with OpenSpiel")


if __name__ == "__main__":
    main()
