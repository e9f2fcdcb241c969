"""Plays the real-time games with keys, on a pseudo-terminal. Usage: real_time.py BINARY"""

import os
import pty
import re
import select
import subprocess
import sys
import termios

UP, LEFT = "\x1b[A", "\x1b[D"
PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, options: str, lines: int = 24) -> None:
        self.keys, self.device = pty.openpty()
        termios.tcsetwinsize(self.device, (lines, 80))
        self.settings, self.shown = termios.tcgetattr(self.device), b""
        command = [sys.argv[1], "play", *options.split(), "--you"]
        screen, plain = self.device, os.environ | {"NO_COLOR": "1"}
        self.game = subprocess.Popen(command, stdin=screen, stdout=screen, env=plain)
        self.wait_for("any key starts")

    def wait_for(self, text: str) -> None:
        while text.encode() not in self.shown:
            assert select.select([self.keys], [], [], PATIENCE_SECONDS)[0], f"no {text!r} came"
            self.shown += os.read(self.keys, 1 << 16)

    def press(self, keys: str, then: str) -> None:
        os.write(self.keys, keys.encode())
        self.wait_for(then)

    def leave(self, key: str) -> list[str]:
        """The moves that were played."""
        self.press(key, "left unfinished")
        assert self.game.wait(PATIENCE_SECONDS) == 0
        assert termios.tcgetattr(self.device) == self.settings, "the terminal was left raw"
        return re.findall(r"\(you\) plays (?:move )?([a-z]+)", self.shown.decode(errors="replace"))


snake = Terminal("snake --mode realtime --size 200x200")
snake.press("d", "2. Snake")
snake.press(UP + LEFT, "plays left")
moves = snake.leave("q")
turn = moves.index("up")
assert set(moves[:turn]) == {"right"} and set(moves[turn + 1 :]) == {"left"}, moves

breakout = Terminal("breakout --guarded")
breakout.press(LEFT, "plays stay")
assert breakout.leave("\x03")[:2] == ["left", "stay"]

# The well alone would fill this terminal, and the keys and the score must still show.
cramped = Terminal("tetris --mode realtime")
cramped.wait_for("score 0")
cramped.leave("q")

tetris = Terminal("tetris --mode realtime", lines=40)
tetris.press(LEFT, "2. ")
assert tetris.leave("q")[0] == "left"
# This terminal is not the game's controlling one, so closing it sends no SIGHUP.
abandoned = Terminal("snake --mode realtime")
os.close(abandoned.keys)
abandoned.game.wait(PATIENCE_SECONDS)
print("Snake, Breakout and Tetris take keys, and restore the terminal")
