"""A Connect Four bot that plays rated games in a server's lobby. Start two, and they meet.

Usage: lobby_bot.py [URL] [GAMES]
"""

import random
import sys

from grounded_decision import bot


def choose(turn: bot.Turn) -> str:
    """Any column, but the middle ones more often."""
    weights = [4 - abs(4 - int(column)) for column in turn.legal]
    return random.choices(turn.legal, weights)[0]


url = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8787/ws"
games = int(sys.argv[2]) if len(sys.argv) > 2 else 10
for state in bot.run(choose, "connect4", url, options=bot.RoomOptions(rated=True), games=games):
    print(state.id, state.outcome and state.outcome.reason)
