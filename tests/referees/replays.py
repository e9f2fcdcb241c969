"""Checks the gallery and the golden replays against the example reader, and that they are current.

Usage: replays.py BINARY [--write]

Each folder's index.json lists its replays' commands. With --write, they are recorded anew.
"""

import gzip
import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "examples"))

from read_replay import canonical, content_hash, next_frame, read  # noqa: E402

GALLERY, GOLDEN = ROOT / "web/gallery", ROOT / "tests/golden"
THROUGH_JAVASCRIPT = """
    const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\\n");
    const text = lines.map((line) => JSON.stringify(JSON.parse(line)) + "\\n").join("");
    process.stdout.write(require("zlib").gzipSync(text));
"""
BINARY, IS_WRITING = str(Path(sys.argv[1]).resolve()), "--write" in sys.argv


def run(*command: str, given: bytes = b"", folder: Path = ROOT) -> bytes:
    return subprocess.run(
        command, input=given, cwd=folder, stdout=subprocess.PIPE, check=True
    ).stdout


def text_of(replay: bytes) -> bytes:
    """Compressors differ, and a new version alone makes no replay stale."""
    return re.sub(rb'"(package|protocol)_version":"[^"]*"', b"", gzip.decompress(replay), count=2)


def keep(path: Path, contents: bytes) -> None:
    compared = text_of if path.suffix == ".gdr" else bytes
    if not path.exists() or compared(path.read_bytes()) != compared(contents):
        assert IS_WRITING, f"{path} is stale; run {sys.argv[0]} BINARY --write"
        path.write_bytes(contents)


def check_delta_view(spec: Any, frames: list[Any]) -> None:
    requests = [
        {"type": "hello", "view": "delta"},
        {"type": "open", "spec": spec},
        {"type": "step", "count": len(frames)},
    ]
    lines = run(BINARY, "serve", "--stdio", given="\n".join(map(json.dumps, requests)).encode())
    _, opened, stepped = map(json.loads, lines.splitlines())
    patched = opened["frames"]
    for delta in stepped["deltas"]:
        patched.append(next_frame(patched[-1], delta["patch"], delta["transition"]))
    assert canonical(patched) == canonical(frames), spec


def check(folder: Path, entry: Any) -> Any:
    """The entry, with the facts of its replay."""
    with tempfile.TemporaryDirectory() as scratch:
        run(BINARY, *shlex.split(entry["command"])[1:], folder=Path(scratch))
        replay = Path(scratch, entry["file"]).read_bytes()
    keep(folder / entry["file"], replay)
    header, frames = read(str(folder / entry["file"]))
    assert content_hash(frames) == header["content_hash"], entry["file"]
    through_javascript = run("node", "-e", THROUGH_JAVASCRIPT, given=gzip.decompress(replay))
    assert gzip.decompress(through_javascript) == gzip.decompress(replay), entry["file"]
    if folder == GOLDEN:
        run(BINARY, "replay-info", "-", "--verify", "--reproduce", given=through_javascript)
        listed = list(read(str(folder / entry["file"]))[1])
        lines = ",\n".join(map(canonical, listed))
        keep(folder / f"{entry['name']}.frames.json", f"[\n{lines}\n]\n".encode())
        check_delta_view(header["spec"], listed)
    facts = {field: header[field] for field in ["game", "frame_count", "content_hash"]}
    return entry | facts | {"outcome": header["outcome"]["reason"]}


def main() -> None:
    catalogue = json.loads(run(BINARY, "serve", "--stdio", given=b'{"type":"describe"}'))
    games = {game["name"] for game in catalogue["catalogue"]["games"]}
    for folder in [GOLDEN, GALLERY]:
        index = json.loads((folder / "index.json").read_bytes())
        with ThreadPoolExecutor(2) as pool:
            index["replays"] = list(pool.map(partial(check, folder), index["replays"]))
        assert {entry["game"] for entry in index["replays"]} == games, f"{folder} lacks a game"
        text = json.dumps(index, indent=2, sort_keys=True, ensure_ascii=False)
        keep(folder / "index.json", f"{text}\n".encode())
        print(f"{folder.name}: {len(index['replays'])} replays are current, and give their hashes")


main()
