"""Learns Snake with a table of action values, on 256 games at once.

Usage: learn_snake.py [--guarded]
"""

import sys

import numpy as np
from numpy.typing import NDArray

from grounded_decision.gymnasium import make_vec

SIDE, GAMES, ROUNDS, STEPS = 6, 256, 6, 200
RATE, DISCOUNT = 0.1, 0.9
WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

envs = make_vec(
    "snake", GAMES, size=f"{SIDE}x{SIDE}", max_steps=100, guarded="--guarded" in sys.argv
)
plane = {name: place for place, name in enumerate(envs.space.codes)}
games, rng = np.arange(GAMES), np.random.default_rng(0)


def situations(planes: NDArray[np.float32]) -> NDArray[np.intp]:
    """A number for where the head is, which way the apple lies, and which ways are blocked."""
    head, apple = (
        planes[..., plane[name]].reshape(GAMES, -1).argmax(1) for name in ["head", "apple"]
    )
    (row, column), (apple_row, apple_column) = np.divmod(head, SIDE), np.divmod(apple, SIDE)
    blocked = np.pad(planes[..., plane["body"]], [(0, 0), (1, 1), (1, 1)], constant_values=1)
    ways = sum(
        blocked[games, row + 1 + down, column + 1 + right] * 2**way
        for way, (down, right) in enumerate(WAYS)
    )
    towards = 3 * np.sign(apple_row - row) + np.sign(apple_column - column) + 4
    return np.asarray((head * 9 + towards) * 16 + ways, np.intp)


values = np.zeros((SIDE * SIDE * 9 * 16, len(WAYS)))
planes, info = envs.reset(seed=0)
now, restarting = situations(planes), np.zeros(GAMES, bool)
for number in range(ROUNDS):
    curiosity, apples, deaths, ended = 0.2**number, 0.0, 0, 0
    for _ in range(STEPS):
        appeal = rng.random((GAMES, len(WAYS))) * 1e-6
        appeal += values[now] * (rng.random((GAMES, 1)) >= curiosity)
        actions = np.where(info["action_mask"], appeal, -np.inf).argmax(1)
        planes, rewards, died, cut_off, info = envs.step(actions)
        following, learning = situations(planes), ~restarting
        worth = np.where(died, -1, rewards + DISCOUNT * values[following].max(1))
        taken = now[learning], actions[learning]
        values[taken] += RATE * (worth[learning] - values[taken])
        now, restarting = following, died | cut_off
        apples, deaths, ended = (
            apples + rewards.sum(),
            deaths + died.sum(),
            ended + restarting.sum(),
        )
    print(f"round {number + 1}: {apples / ended:.1f} apples a game, {deaths / ended:.0%} died")
envs.close()
