"""Reads a .gdr replay with the standard library alone, and checks its hash.

Usage: read_replay.py FILE
"""

import copy
import gzip
import hashlib
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any


def apply(value: Any, operation: list[Any]) -> Any:
    path, *edit = operation
    parent, step = (root := [value]), 0
    for next_step in path:
        parent, step = parent[step], next_step
    match edit:
        case [new]:
            parent[step] = copy.deepcopy(new)
        case ["+", amount]:
            parent[step] += amount
        case [start, delete, items]:
            parent[step][start : start + delete] = copy.deepcopy(items)
    return root[0]


def next_frame(previous: Any, patch: list[Any], transition: list[Any]) -> Any:
    """It also takes the `patch` and `transition` of a delta from the socket."""
    board, stills = previous["board"], []
    for weight, operations in transition:
        board = copy.deepcopy(board)
        for operation in operations:
            board = apply(board, operation)
        stills.append({"board": board, "weight": weight})
    frame = copy.deepcopy(previous | {"transition": []})
    frame |= {"index": previous["index"] + 1, "transition": stills}
    for operation in patch:
        frame = apply(frame, operation)
    return frame


def read(path: str) -> tuple[Any, Iterator[Any]]:
    """The header, and the frames in order."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        header, *records = map(json.loads, lines)
    if (header["format"], header["format_version"]) != ("gdr", 2):
        raise ValueError("not a replay in format 2")
    keyframes = [record["k"] for record in records if "k" in record]
    patches, transitions = defaultdict(list), {}
    for record in records:
        index = 0
        for gap, change in record.get("o", record.get("t", [])):
            index += gap
            if "c" in record:
                patches[index].append([record["c"] + change[0], *change[1:]])
            else:
                transitions[index] = change

    def frames() -> Iterator[Any]:
        frame = None
        for index in range(header["frame_count"]):
            keyframe, since = divmod(index, header["keyframe_interval"])
            if since == 0:
                frame = keyframes[keyframe]
            else:
                frame = next_frame(frame, patches[index], transitions.get(index, []))
            yield frame

    return header, frames()


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def content_hash(frames: Iterator[Any]) -> str:
    digest = hashlib.sha256()
    for frame in frames:
        digest.update(f"{canonical(frame)}\n".encode())
    return f"sha256:{digest.hexdigest()}"


if __name__ == "__main__":
    header, frames = read(sys.argv[1])
    if content_hash(frames) != header["content_hash"]:
        sys.exit("the frames do not give the header's hash")
    print(f"{header['frame_count']} frames; the hash holds")
