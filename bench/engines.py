"""Our engine beside BitBully and OpenSpiel, in turns within one run, on one thread each."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bitbully
import pyspiel

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("GROUNDED_TEST_DATA", ROOT.parent / "shared" / "data"))
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"

# The later lines of each set: the solver was tuned on the first 300.
SOLVER_LINES = {"L2_R2": slice(300, 700), "L1_R1": slice(300, 700), "L1_R2": slice(300, 450)}
SOLVER_TARGET = 2

# Our game and size, OpenSpiel's, and how many times faster we mean to be.
PLAYOUT_GAMES = [
    ("tictactoe", "tic_tac_toe", 10),
    ("connect4", "connect_four", 10),
    ("checkers", "checkers", 10),
    ("go 9", "go(board_size=9)", 10),
    ("go 19", "go(board_size=19)", 10),
    ("chinese_checkers", "chinese_checkers", 2),
    ("2048", "2048", 20),
]
TREE_SEARCH_TARGET = 5
PLAYOUT_ROUNDS = 3
PEER_SECONDS = 0.5


def verdict_word(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def verdict(ratio: float, target: float) -> str:
    return f"{ratio:6.1f}x  {target}x {verdict_word(ratio >= target)}"


class Server:
    """`serve --stdio`, so that our figure includes all that a user's request costs."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, **request: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self.process.stdout.readline())
        return reply

    def cpu_seconds(self) -> float:
        # The id of a process's CPU clock, as Linux's clock_getcpuclockid makes it.
        return time.clock_gettime(~self.process.pid << 3 | 2)


@contextmanager
def serving() -> Iterator[Server]:
    command = [str(PROGRAMS / "grounded-decision"), "serve", "--stdio", "--threads", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        yield Server(run)


def solve_ours(server: Server, moves: str) -> tuple[int, float]:
    server.ask(type="open", spec={"game": "connect4", "position": moves})
    started = server.cpu_seconds()
    reply = server.ask(type="analyse", effort="exact", moves=False)
    return reply["analysis"]["score"], server.cpu_seconds() - started


def solve_peer(solver: bitbully.BitBully, moves: str) -> tuple[int, float]:
    """Clearing its table takes it tens of milliseconds, which are not counted."""
    board = bitbully.Board([int(column) - 1 for column in moves])
    solver.reset_transposition_table()
    started = time.process_time()
    return solver.mtdf(board), time.process_time() - started


def solver() -> None:
    print("Solving Connect Four from an empty table, in ms of CPU a position")
    print("set    positions     ours  BitBully")
    peer = bitbully.BitBully(opening_book=None)
    with serving() as server:
        for name, lines in SOLVER_LINES.items():
            path = DATA / "connect4" / f"Test_{name}"
            if not path.exists():
                print(f"{name}  skipped: the set is absent; see docs/testing.md")
                continue
            times = []
            for moves, score in map(str.split, path.read_text().splitlines()[lines]):
                scores, seconds = zip(
                    solve_ours(server, moves), solve_peer(peer, moves), strict=True
                )
                assert scores == (int(score), int(score)), f"{moves}: {scores}, not {score}"
                times.append(seconds)
            ours, theirs = (1e3 * statistics.mean(side) for side in zip(*times, strict=True))
            met = verdict(theirs / ours, SOLVER_TARGET)
            print(f"{name} {len(times):10} {ours:8.2f} {theirs:9.2f} {met}", flush=True)


def turns(state: pyspiel.State) -> int:
    """Whole moves: OpenSpiel makes each hop of a jump an action of its own."""
    runs = itertools.groupby(step.player for step in state.full_history())
    return sum(player != pyspiel.PlayerId.CHANCE for player, _ in runs)


def peer_bots(game: pyspiel.Game, seed: int) -> tuple[float, float]:
    """Moves a second and moves a game, for random bots in OpenSpiel's own C++ match loop."""
    bots = [
        pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(game.num_players())
    ]
    games, moves, spent = 0, 0, 0.0
    while spent < PEER_SECONDS:
        states = [game.new_initial_state() for _ in range(20)]
        started = time.process_time()
        for state in states:
            pyspiel.evaluate_bots(state, bots, seed)
        spent += time.process_time() - started
        games += len(states)
        moves += sum(turns(state) for state in states)
    return moves / spent, moves / games


def peer_rollouts(game: pyspiel.Game, seed: int, length: float) -> float:
    """Moves a second in OpenSpiel's rollouts, which Python can reach only through a search."""
    batch = 50
    evaluator = pyspiel.RandomRolloutEvaluator(batch, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 1.4, 2, 1000, False, seed, False)
    rollouts, started = 0, time.process_time()
    while time.process_time() - started < PEER_SECONDS:
        rollouts += batch * bot.mcts_search(game.new_initial_state()).explore_count
    # Of the search's two simulations, one starts a move into the game.
    return rollouts * (length - 0.5) / (time.process_time() - started)


def playout_round(ours: str, theirs: str, seed: int) -> list[float]:
    command = [str(PROGRAMS / "examples" / "benchmarks"), "playouts", str(seed), *ours.split()]
    measured = json.loads(subprocess.check_output(command))
    game = pyspiel.load_game(theirs)
    bots, length = peer_bots(game, seed)
    # Its search refuses a game with rewards along the way, so there the match loop is all it has.
    has_rollouts = game.get_type().reward_model == pyspiel.GameType.RewardModel.TERMINAL
    rollouts = peer_rollouts(game, seed, length) if has_rollouts else bots
    return [measured["rules"], rollouts, measured["sessions"], bots]


def playouts() -> None:
    print("Random play, in millions of moves a second")
    print("game             through       ours  OpenSpiel")
    for ours, theirs, target in PLAYOUT_GAMES:
        rounds = [playout_round(ours, theirs, seed) for seed in range(PLAYOUT_ROUNDS)]
        rates = [statistics.median(column) / 1e6 for column in zip(*rounds, strict=True)]
        for route, (own, peer) in {"the rules": rates[:2], "matches": rates[2:]}.items():
            print(f"{ours:16} {route:9} {own:8.1f} {peer:10.2f} {verdict(own / peer, target)}")


def tree_search() -> None:
    print("Go 9x9 tree search from the empty board, in thousands of simulations a second of CPU")
    game = pyspiel.load_game("go(board_size=9)")
    rounds = []
    with serving() as server:
        for seed in range(PLAYOUT_ROUNDS):
            server.ask(type="open", spec={"game": "go", "agents": ["search:8"], "seed": seed})
            started = server.cpu_seconds()
            playouts = server.ask(type="step")["frames"][0]["decision"]["metrics"]["playouts"]
            ours = playouts / (server.cpu_seconds() - started)
            evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
            bot = pyspiel.MCTSBot(game, evaluator, 1.4, playouts, 1000, False, seed, False)
            started = time.process_time()
            done = bot.mcts_search(game.new_initial_state()).explore_count
            rounds.append((ours, done / (time.process_time() - started)))
    own, peer = (statistics.median(side) / 1e3 for side in zip(*rounds, strict=True))
    print(f"ours {own:.1f}, OpenSpiel {peer:.1f} {verdict(own / peer, TREE_SEARCH_TARGET)}")


if __name__ == "__main__":
    benchmarks = {"solver": solver, "playouts": playouts, "tree-search": tree_search}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    benchmarks[parser.parse_args().benchmark]()
