"""Sessions, bots and learning environments for the grounded-decision game server."""

from .errors import ConnectionLost, ProtocolError

__all__ = ["ConnectionLost", "ProtocolError"]
