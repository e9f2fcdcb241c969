#!/usr/bin/env bash
# Plays each game with both example clients, against a server of its own. tests/run calls it.
#
#   tests/clients.sh BINARY
set -euo pipefail
binary=$(realpath "${1:?usage: tests/clients.sh BINARY}")
cd "$(dirname "$0")/.."
. tests/tools.sh
install_python_tools
install_node_tools

fail() {
  echo "$*" >&2
  exit 1
}

exec {banner}< <(exec "$binary" serve --listen 127.0.0.1:0 --store memory --log warn)
server=$!
trap 'kill "$server"; wait "$server"' EXIT
read -r -t 30 -u "$banner" line || fail "the server did not start"
url="ws://${line#listening on http://}/ws"

play_python() { timeout 120 python examples/play.py "$url" "$1"; }
play_node() { timeout 120 node examples/play.mjs "$url" "$1"; }

for game in tictactoe connect4; do
  # Games are deterministic, so the clients must print the same.
  python=$(play_python "$game")
  node=$(play_node "$game")
  diff <(echo "$python") <(echo "$node") || fail "$game: the clients disagree"
  [[ $python == *"gate: "*"Result: "* ]] || fail "$game: no verdict or no result in: $python"
  echo "$game: ${python##*$'\n'}"
done

for client in play_python play_node; do
  if output=$("$client" no-such-game 2>&1) || [[ $output != unknown_game:* ]]; then
    fail "$client did not fail on an error reply: $output"
  fi
done
