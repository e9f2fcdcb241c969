import gzip
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from grounded_decision import ConnectionLost, ProtocolError
from grounded_decision.session import Session, SessionSpec


def children(parent):
    found = Path(f"/proc/{parent}/task").glob("*/children")
    return {int(child) for file in found for child in file.read_text().split()}


def cpu_ticks(process):
    """None once it has ended."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return None
    return None if fields[0] == "Z" else int(fields[11])


def wait_until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("is_private", [True, False])
def test_a_session_plays_refuses_and_exports(server, is_private):
    spec = SessionSpec("tictactoe", agents=("you", "gated"))
    with Session.open(spec, None if is_private else server.url) as session:
        assert session.legal_moves()[4].notation == "5"
        session.submit("5")
        frame = session.step()
        assert (frame.decision.verdict, frame.board.cells[1][1]) == ("act", "piece_0")
        with pytest.raises(ProtocolError, match="is illegal") as refusal:
            session.submit("5")
        assert (refusal.value.code, refusal.value.reason) == ("session", "illegal_move")
        with pytest.raises(ProtocolError, match="count"):
            session.step(0)
        assert session.step() == session.frame_at(2) == frame
        assert session.analyse().value == 0
        assert b'"frame_count":3' in gzip.decompress(session.export())
        assert (session.undo(2).index, session.position) == (0, ".../.../...")
    with pytest.raises(ConnectionLost):
        session.step()


def test_a_request_past_the_limit_is_an_error_and_no_wait():
    with Session.open(SessionSpec("tictactoe", you=True)) as session:
        with pytest.raises(ProtocolError, match="request_bytes"):
            session.submit("5" * (5 << 20))
        assert session.submit("5").index == 1


def test_agents_play_to_the_end_whatever_the_users_own_server_is_set_to(monkeypatch, tmp_path):
    monkeypatch.setenv("GROUNDED_STORE", str(tmp_path / "mine"))
    with Session.open(SessionSpec("tictactoe")) as session:
        assert [frame.index for frame in session.play()] == list(range(1, 10))
    assert not (tmp_path / "mine").exists()


def test_a_session_goes_on_after_ctrl_c():
    with Session.open(SessionSpec("connect4", size="9x9", you=True)) as session:
        previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            session.analyse("exact")
        signal.signal(signal.SIGALRM, previous)
        assert session.submit("4").decision.notation == "4"


def test_a_private_server_ends_with_its_session():
    before = children(os.getpid())
    with pytest.raises(ProtocolError, match="chess"):
        Session.open(SessionSpec("chess"))
    session = Session.open(SessionSpec("go"))
    assert len(children(os.getpid()) - before) == 1
    del session
    assert children(os.getpid()) == before


def test_a_private_server_at_work_ends_with_its_killed_parent():
    program = """
from grounded_decision.session import Session, SessionSpec
Session.open(SessionSpec("connect4", size="9x9")).analyse("exact")
"""
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        wait_until(lambda: any((cpu_ticks(child) or 0) > 20 for child in children(parent.pid)))
        (child,) = children(parent.pid)
        parent.kill()
    wait_until(lambda: cpu_ticks(child) is None)
