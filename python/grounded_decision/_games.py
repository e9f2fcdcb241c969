"""Many games of one spec on one connection, stepped together and seen as arrays."""

from binascii import a2b_base64
from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from . import protocol
from ._link import Link
from .protocol import BatchReply, BatchRequest, OpenRequest, SessionSpec, TurnsReply

Planes = NDArray[np.float32]
Flags = NDArray[np.bool_]

FORFEIT = -1.0


@dataclass
class Seen:
    """Each array has a row for each game."""

    planes: Planes
    masks: NDArray[np.int8]
    # The seat whose side each is seen from.
    seats: NDArray[np.uint8]
    # By seat.
    rewards: NDArray[np.float32]
    terminated: Flags
    truncated: Flags
    overridden: Flags
    illegal: Flags
    # The games that are terminated or truncated, in order.
    ended: list[int]


class Games:
    """Unless the spec names `agents`, every seat is a learner's."""

    def __init__(
        self, game: str, count: int, url: str | None, token: str | None, settings: dict[str, Any]
    ) -> None:
        if count < 1:
            raise ValueError(f"there must be one game or more, not {count}")
        if "seed" in settings:
            raise TypeError("give the seed to reset(); each game draws its own from it")
        self._arguments = game, count, url, token, settings
        spec = replace(SessionSpec(game, **settings), you=True)
        self._link, self.count = Link(url, "tensor", token), count
        try:
            self._spec, info = self._seat_learners(spec)
        except BaseException:
            self.close()
            raise
        assert info.space
        self.space, self._players = info.space, len(info.seats)
        self.seats = [seat.seat for seat in info.seats if seat.human]
        depth = len(self.space.codes) + len(self.space.extra)
        self._one_hot = np.eye(len(self.space.codes), depth, dtype=np.float32)
        self._shape = (self.space.rows, self.space.columns, depth)
        self._seen: Seen | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has its own connection and must be reset, as with Gymnasium's `EzPickle`."""
        return Games, self._arguments

    def _seat_learners(self, spec: SessionSpec) -> tuple[SessionSpec, protocol.SessionInfo]:
        info = self._link.request(OpenRequest(spec), TurnsReply).session
        assert info
        if not info.space:
            raise ValueError(f"{info.game} has moves of free text, and so no numbered actions")
        if not spec.agents:
            return self._seat_learners(replace(spec, agents=["you"] * len(info.seats)))
        # `open` is answered with less in this view, and `batch` alike in all.
        self._link.request(protocol.HelloRequest(view="lean"), protocol.WelcomeReply)
        return spec, info

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, self._shape, np.float32)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.space.actions)

    @property
    def seen(self) -> Seen:
        if self._seen is None:
            raise ResetNeeded("call reset() first")
        return self._seen

    def restart(self, rng: np.random.Generator) -> Seen:
        self._seen = self._ask([None] * self.count, self._openings(range(self.count), rng))
        return self._seen

    def step(self, chosen: ArrayLike, rng: np.random.Generator) -> Seen:
        """Plays an action in each game, except that one that had ended starts anew instead."""
        before, actions = self.seen, np.asarray(chosen)
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"expected a whole number for each of {self.count} games, not {chosen!r}"
            )
        # Plain lists, since NumPy's cost for each call would be most of a lone game's step.
        played: list[int | None] = actions.tolist()
        for game in before.ended:
            played[game] = None
        count, masks, refused = self.space.actions, before.masks.data, list[int]()
        for game, action in enumerate(played):
            if action is not None and not 0 <= action < count:
                raise ValueError(f"actions go from 0 to {count - 1}, unlike {chosen!r}")
            if action is not None and not masks[game, action]:
                refused.append(game)
                # The gate judges a legal action in its place.
                played[game] = int(before.masks[game].argmax()) if self._spec.guarded else None
        seen = self._seen = self._ask(played, self._openings(before.ended, rng))
        for game in refused:
            seen.illegal[game] = True
            if self._spec.guarded:
                seen.overridden[game] = True
            else:
                seen.terminated[game], seen.rewards[game, before.seats[game]] = True, FORFEIT
                insort(seen.ended, game)
        return seen

    def look(self, seat: int) -> Seen:
        """The games from this seat's side."""
        return self._ask([None] * self.count, [], seat)

    def position(self) -> str:
        """The first game's position text."""
        return self._link.request(protocol.FrameRequest(), protocol.FramesReply).position

    def close(self) -> None:
        self._link.close()

    def _openings(self, games: Iterable[int], rng: np.random.Generator) -> list[OpenRequest]:
        return [
            OpenRequest(replace(self._spec, seed=int(rng.random() * 2**48)), slot=game)
            for game in games
        ]

    def _ask(
        self, actions: list[int | None], openings: list[OpenRequest], seat: int | None = None
    ) -> Seen:
        reply = self._link.request(BatchRequest(actions, seat=seat), BatchReply, after=openings)
        count, space = self.count, self.space

        def array(text: str, kind: str, *shape: int) -> NDArray[Any]:
            return np.ndarray((count, *shape), kind, a2b_base64(text))

        planes = self._one_hot.take(array(reply.grids, "u1", space.rows, space.columns), 0)
        if space.extra:
            planes[..., len(space.codes) :] = array(reply.extras, "<f4", 1, 1, len(space.extra))
        packed = array(reply.masks, "u1", (space.actions + 7) // 8)
        seen = Seen(
            planes,
            np.unpackbits(packed, 1, space.actions, "little").view(np.int8),
            array(reply.seats, "u1"),
            array(reply.rewards, "<f4", self._players).copy(),
            terminated=np.zeros(count, np.bool_),
            truncated=np.zeros(count, np.bool_),
            overridden=np.zeros(count, np.bool_),
            illegal=np.zeros(count, np.bool_),
            ended=[ended.game for ended in reply.ended],
        )
        for ended in reply.ended:
            (seen.truncated if ended.outcome.cut_off else seen.terminated)[ended.game] = True
        for game in reply.overridden:
            seen.overridden[game] = True
        return seen
