"""Play any game move by move, and get frames."""

import base64
from collections.abc import Iterator, Sequence
from typing import Self

from . import protocol
from ._link import Link
from .protocol import Analysis, Effort, FileFormat, Frame, FramesReply, LegalMove, SessionSpec

__all__ = ["Session", "SessionSpec"]


class Session:
    """One match. A refused call raises `ProtocolError`, and changes nothing."""

    def __init__(self, link: Link, opened: FramesReply) -> None:
        self._link = link
        self.info = opened.session
        self.frame = opened.frames[-1]
        self.position = opened.position

    @classmethod
    def open(cls, spec: SessionSpec, url: str | None = None, token: str | None = None) -> Self:
        """Starts a match on the server at `url`, or else on a private one."""
        link = Link(url, "full", token)
        try:
            return cls(link, link.request(protocol.OpenRequest(spec), FramesReply))
        except BaseException:
            link.close()
            raise

    @property
    def is_over(self) -> bool:
        return self.frame.to_move is None

    def legal_moves(self) -> Sequence[LegalMove]:
        """Empty unless a person is to move."""
        return self.frame.legal_moves

    def submit(self, move: str, respond: bool = False) -> Frame:
        """Plays a person's move, and with `respond` the agents' answers. Gives the last frame."""
        return self._advance(protocol.SubmitRequest(move=move, respond=respond))

    def step(self, count: int = 1) -> Frame:
        """Lets agents play up to `count` moves. Gives the last frame."""
        return self._advance(protocol.StepRequest(count=count))

    def play(self) -> Iterator[Frame]:
        """Each move of the agents, until a person is to move or the game is over."""
        while not self.is_over and not self.frame.awaiting_input:
            yield self.step()

    def undo(self, count: int = 1) -> Frame:
        return self._advance(protocol.UndoRequest(count=count))

    def frame_at(self, index: int) -> Frame:
        return self._link.request(protocol.FrameRequest(index=index), FramesReply).frames[0]

    def analyse(self, effort: Effort = "quick") -> Analysis | None:
        """None once the game is over."""
        request = protocol.AnalyseRequest(effort=effort)
        return self._link.request(request, protocol.AnalysisReply).analysis

    def export(self, format: FileFormat = "gdr") -> bytes:
        """The game so far, as a file's contents."""
        file = self._link.request(protocol.ExportRequest(format), protocol.ExportedReply)
        return file.text.encode() if file.text else base64.b64decode(file.base64 or "")

    def close(self) -> None:
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _advance(self, request: protocol.Request) -> Frame:
        reply = self._link.request(request, FramesReply)
        self.position = reply.position
        self.frame = reply.frames[-1] if reply.frames else self.frame
        return self.frame
