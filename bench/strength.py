"""How the agents rank against each other, by the `compare` command."""

import argparse
import json
import subprocess

from engines import PROGRAMS, verdict_word

GAMES = ["connect4", "checkers", "go", "hexxagon", "chinese_checkers"]
# The two agents, and what the first must do.
CLAIMS = [
    ("grounded", "greedy", "take 95%"),
    ("gated", "greedy", "be stronger"),
    ("search:5", "search:3", "be stronger"),
    ("search:3", "search:1", "be stronger"),
    ("grounded", "search", "not be weaker"),
]


def measure(game: str, first: str, second: str, claim: str, games: int, seed: int) -> str:
    command = [str(PROGRAMS / "grounded-decision"), "compare", game, "--json"]
    command += ["--agents", f"{first},{second}", "--games", str(games), "--seed", str(seed)]
    pair = json.loads(subprocess.check_output(command))["table"]["pairs"][0]
    mean, low, high = (50 + 50 * pair[figure] for figure in ("difference", "low", "high"))
    is_met = {"take 95%": mean >= 95, "be stronger": low > 50, "not be weaker": high >= 50}[claim]
    figures = f"{mean:5.1f} ({low:.0f} to {high:.0f})"
    return f"{game:17} {first:9} {second:9} {figures:19} {claim}: {verdict_word(is_met)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    print(
        f"The first agent's percentage of the points in {args.games} games, with its 95% interval"
    )
    for name in args.names:
        for claim in CLAIMS:
            print(measure(name, *claim, args.games, args.seed), flush=True)
