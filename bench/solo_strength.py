"""How well the agents play the games for one, by the `compare` command."""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engines import PROGRAMS, verdict_word

Games = list[Any]


def play(options: str, seed: int) -> Games:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.jsonl")
        command = [str(PROGRAMS / "grounded-decision"), "compare", *options.split()]
        command += ["--seed", str(seed), "--results", str(results)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return [
            game for game in map(json.loads, results.read_text().splitlines()) if "outcome" in game
        ]


def share(games: Games, what: str, holds: Callable[[Any], bool], target: float) -> str:
    count = sum(holds(game["outcome"]) for game in games)
    verdict = verdict_word(count >= target * len(games))
    return f"{what} in {count} of {len(games)} ({count / len(games):.1%}); {target:.0%} {verdict}"


def won(outcome: Any) -> bool:
    return bool(outcome["winner"] == 0)


def snake(seed: int) -> list[str]:
    games = play("snake --size 30x30 --agents grounded --games 100", seed)
    steps = [game["moves"] for game in games]
    mean, error = statistics.mean(steps), statistics.stdev(steps) / len(steps) ** 0.5
    speed = f"{mean:.0f} steps, standard error {error:.0f}; 50000 {verdict_word(mean < 50_000)}"
    return [share(games, "fills 30x30", won, 1), speed]


def minesweeper(seed: int) -> list[str]:
    options = "minesweeper --size expert --agents grounded --games 20000 --first-click"
    return [
        share(play(f"{options} {click}", seed), f"wins with first_click {click}", won, target)
        for click, target in [("safe", 0.40), ("opening", 0.53)]
    ]


def twenty48(seed: int) -> list[str]:
    games = play("2048 --target 0 --agents grounded:4 --games 40", seed)

    def reaches(tile: int, target: float) -> str:
        def holds(outcome: Any) -> bool:
            return max(map(int, re.findall(r"\d+", outcome["reason"]))) >= tile

        return share(games, f"reaches {tile}", holds, target)

    return [reaches(8192, 0.9), reaches(16384, 0.5)]


def tetris(seed: int) -> list[str]:
    # A piece takes two moves if it is swapped with the held one.
    games = play("tetris --lines 0 --agents grounded:1 --games 1 --max-steps 2000000", seed)
    return [share(games, "lasts a million pieces", lambda outcome: bool(outcome["cut_off"]), 1)]


def breakout(seed: int) -> list[str]:
    def is_clean(outcome: Any) -> bool:
        return won(outcome) and ", 0 balls lost" in outcome["reason"]

    games = play("breakout --agents grounded --games 1000", seed)
    return [share(games, "clears the wall with no ball lost", is_clean, 0.99)]


GAMES = {
    "snake": snake,
    "minesweeper": minesweeper,
    "tetris": tetris,
    "breakout": breakout,
    "2048": twenty48,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--seed", type=int, default=20_270_102)
    args = parser.parse_args()
    for name in args.names:
        for line in GAMES[name](args.seed):
            print(f"{name:12} {line}", flush=True)
