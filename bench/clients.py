"""A move with its full frame through the Python package, in every game."""

import os
import statistics
import subprocess
import time

from grounded_decision.session import Session, SessionSpec

MOVES = 1000


def microseconds(game: str) -> float:
    times: list[float] = []
    while len(times) < MOVES:
        spec = SessionSpec(game, agents=["random"], seed=len(times), max_steps=MOVES)
        with Session.open(spec) as session:
            while not session.is_over:
                start = time.perf_counter()
                session.step()
                times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6


listing = subprocess.check_output([os.environ["GROUNDED_BIN"], "play", "--list"], text=True)
print("Python: the median step of `random` with its full frame, in µs")
for line in listing.splitlines()[1:]:
    name = line.split()[0]
    print(f"{name:18}{microseconds(name):6.0f}", flush=True)
