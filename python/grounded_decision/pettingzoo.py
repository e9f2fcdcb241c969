"""The games of several players as PettingZoo environments, in which agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._games import Games, Seen

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "human"]


class Env(AECEnv[str, Observation, int | None]):
    """Seat n is the agent `player_n`."""

    def __init__(self, name: str, games: Games, render_mode: str | None) -> None:
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self._games, self.render_mode, self.space = games, render_mode, games.space
        self._seats = {f"player_{seat}": seat for seat in games.seats}
        self._rng = np.random.default_rng()
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: games.action_space() for agent in self._seats}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=games.observation_space(),
                action_mask=spaces.Box(0, 1, (games.space.actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._rng = self._rng if seed is None else np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._take_in(self._games.restart(self._rng))

    def step(self, action: int | None) -> None:
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            return self._was_dead_step(action)
        seen = self._games.step(np.array([action]), self._rng)
        self._cumulative_rewards[actor] = 0.0
        self.infos[actor] = {
            "overridden": seen.overridden.item(),
            "illegal": seen.illegal.item(),
        }
        self._take_in(seen)

    def observe(self, agent: str) -> Observation:
        seen, seat = self._games.seen, self._seats[agent]
        seen = seen if seen.seats.item() == seat else self._games.look(seat)
        return {"observation": seen.planes[0].copy(), "action_mask": seen.masks[0].copy()}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._games.position())
        return self._games.position() if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._games.close()

    def _take_in(self, seen: Seen) -> None:
        rewards = seen.rewards[0].tolist()
        self.rewards = {agent: rewards[seat] for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, seen.terminated.item())
        self.truncations = dict.fromkeys(self.agents, seen.truncated.item())
        self.agent_selection = f"player_{seen.seats.item()}"
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def env(
    game: str,
    *,
    render_mode: str | None = None,
    url: str | None = None,
    token: str | None = None,
    **spec: Any,
) -> Env:
    """`spec` has the fields of a `SessionSpec`. Without `agents`, every seat is yours."""
    if render_mode not in [None, *RENDER_MODES]:
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
    return Env(game, Games(game, 1, url, token, spec), render_mode)
