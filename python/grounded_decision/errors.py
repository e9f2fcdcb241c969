"""What can go wrong with a request."""

from .protocol import ErrorReply


class ProtocolError(Exception):
    """The server refused a request, and nothing changed."""

    def __init__(self, reply: ErrorReply) -> None:
        super().__init__(reply)
        self.code, self.reason, self.path = reply.code, reply.reason, reply.path
        self.message = reply.message

    def __str__(self) -> str:
        return self.message


class ConnectionLost(ConnectionError):
    """The connection ended before the reply came, so the request may or may not have been done."""
