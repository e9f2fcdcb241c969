"""Steps a second of the learning environments, beside OpenSpiel's and PettingZoo's own.

Each step is a random legal move, and ends with an observation and a mask in the learner's hands.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyspiel
from engines import verdict_word
from open_spiel.python import rl_environment
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.classic.go import go

from grounded_decision import gymnasium, pettingzoo

ROUNDS, SECONDS = 5, 1.0

# Gives the moves made, a few at a time and for ever.
Player = Iterator[int]


def many(game: str, count: int, **spec: Any) -> Player:
    envs, rng = gymnasium.make_vec(game, count, **spec), np.random.default_rng(0)
    (_, info), restarting = envs.reset(seed=0), 0
    while True:
        masks = info["action_mask"]
        actions = ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(1)
        _, _, terminated, truncated, info = envs.step(actions)
        yield count - restarting
        restarting = int((terminated | truncated).sum())


def in_turns(env: Any) -> Player:
    while True:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(random.choice(seen["action_mask"].nonzero()[0]))
            yield 1


def openspiel(name: str) -> Player:
    env = rl_environment.Environment(pyspiel.load_game(name))
    while True:
        step = env.reset()
        while not step.last():
            seen = step.observations
            step = env.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            yield 1


def rate(player: Player) -> float:
    start, moves = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < SECONDS:
        moves += next(player)
    return moves / elapsed


def report(game: str, theirs: str, zoo: Callable[[], Any], **spec: Any) -> None:
    players = {
        "make_vec, 256 games": many(game, 256, **spec),
        "make_vec, 16 games": many(game, 16, **spec),
        "pettingzoo.env, one game": in_turns(pettingzoo.env(game, **spec)),
        "OpenSpiel rl_environment": openspiel(theirs),
        "PettingZoo's own, unwrapped": in_turns(zoo()),
    }
    rounds = [[rate(player) for player in players.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, steps in zip(players, rates, strict=True):
        print(f"{game:9} {name:28} {steps:9.0f} steps a second")
    for peer, steps, target in [("OpenSpiel", rates[3], 2), ("PettingZoo", rates[4], 10)]:
        ratio = rates[0] / steps
        print(
            f"{game:9} {ratio:.1f}x {peer}; {target}x {verdict_word(ratio >= target)}", flush=True
        )


report("connect4", "connect_four", connect_four.raw_env)
# OpenSpiel ends a game after twice as many moves as there are points.
report("go", "go(board_size=9)", lambda: go.raw_env(board_size=9), size="9x9", max_steps=162)
