"""The games as Gymnasium environments, one at a time or many in a round trip."""

from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import Flags, Games, Planes, Seen

__all__ = ["Env", "VecEnv", "make", "make_vec"]

Info = dict[str, Any]


def _infos(seen: Seen) -> dict[str, NDArray[Any]]:
    """Copies, since the next step reads the masks and the seats."""
    masks, seats = seen.masks.copy(), seen.seats.astype(np.int64)
    return {
        "action_mask": masks,
        "seat": seats,
        "overridden": seen.overridden,
        "illegal": seen.illegal,
    }


class Env(gymnasium.Env[Planes, np.int64]):
    """One learner's seat in a game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, games: Games, render_mode: str | None) -> None:
        self._games, self.render_mode, self.space = games, render_mode, games.space
        self.observation_space, self.action_space = games.observation_space(), games.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        return self._first(self._games.restart(self.np_random))

    def step(self, action: np.int64 | int) -> tuple[Planes, SupportsFloat, bool, bool, Info]:
        if self._games.seen.ended:
            raise gymnasium.error.ResetNeeded("the game has ended; call reset()")
        seen = self._games.step(np.array([action]), self.np_random)
        (planes, info), reward = self._first(seen), float(seen.rewards[0, self._games.seats[0]])
        return planes, reward, bool(seen.terminated[0]), bool(seen.truncated[0]), info

    def action_masks(self) -> Flags:
        return np.array(self._games.seen.masks[0], np.bool_)

    def render(self) -> Any:
        return self._games.position() if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def _first(self, seen: Seen) -> tuple[Planes, Info]:
        """Plain numbers and flags, since Gymnasium would batch NumPy's flags as objects."""
        infos = _infos(seen).items()
        return seen.planes[0], {
            name: rows[0] if rows.ndim > 1 else rows.item() for name, rows in infos
        }


class VecEnv(VectorEnv[Planes, NDArray[np.int64], NDArray[Any]]):
    """A game that has ended starts anew on the next step, which ignores its action."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, games: Games) -> None:
        self._games, self.num_envs, self.space = games, games.count, games.space
        self.single_observation_space = games.observation_space()
        self.single_action_space = games.action_space()
        self.observation_space = batch_space(self.single_observation_space, games.count)
        self.action_space = batch_space(self.single_action_space, games.count)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        if options:
            raise ValueError(f"reset takes no options, unlike {list(options)}")
        super().reset(seed=seed)
        seen = self._games.restart(self.np_random)
        return seen.planes, self._infos(seen)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Planes, NDArray[np.float32], Flags, Flags, Info]:
        """Each reward is that of the seat that acted."""
        actors = self._games.seen.seats
        seen = self._games.step(actions, self.np_random)
        rewards = seen.rewards[np.arange(self.num_envs), actors]
        return (
            seen.planes,
            rewards,
            seen.terminated.copy(),
            seen.truncated.copy(),
            self._infos(seen),
        )

    def action_masks(self) -> Flags:
        return self._games.seen.masks.astype(np.bool_)

    def close_extras(self, **_: Any) -> None:
        self._games.close()

    def _infos(self, seen: Seen) -> Info:
        """Gymnasium marks which games have each entry, and all do."""
        infos, everywhere = _infos(seen), np.ones(self.num_envs, np.bool_)
        return infos | {f"_{name}": everywhere for name in infos}


def make(
    game: str,
    *,
    render_mode: str | None = None,
    url: str | None = None,
    token: str | None = None,
    **spec: Any,
) -> Env:
    """A game for one, or a seat against `agents`. `spec` has the fields of a `SessionSpec`."""
    if render_mode not in [None, *Env.metadata["render_modes"]]:
        raise ValueError(f"render_mode is 'ansi' or None, not {render_mode!r}")
    games = Games(game, 1, url, token, spec)
    if len(games.seats) > 1:
        games.close()
        raise ValueError(
            f"{game} has {len(games.seats)} players: name your opponent, as in "
            "agents=['you', 'greedy'], or use grounded_decision.pettingzoo"
        )
    return Env(games, render_mode)


def make_vec(
    game: str, count: int, *, url: str | None = None, token: str | None = None, **spec: Any
) -> VecEnv:
    """`count` games. Without `agents` you play every seat, and see each from the mover's side."""
    return VecEnv(Games(game, count, url, token, spec))
