import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Server:
    """The real binary on a free loopback port, with a store that outlives a restart."""

    def __init__(self, store, flags=()):
        self.flags, self.address = ["--store", store, *flags], "127.0.0.1:0"
        self.start()

    def start(self):
        command = [os.environ["GROUNDED_BIN"], "serve", "--log", "error", "--listen", self.address]
        self.process = subprocess.Popen([*command, *self.flags], stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().decode().split()[-1]
        self.address = self.url.removeprefix("http://")
        self.socket_url = f"ws://{self.address}/ws"

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "store")
    yield server
    server.kill()
