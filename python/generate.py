"""Writes the package's types from the schema. With --check it only says whether they are stale.

General generators give an absent field a type of its own, beside None. On this wire the two mean
the same, so here an optional field is None, and is left out of a request.
"""

import json
import keyword
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "python/grounded_decision/protocol.py"
PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
HEAD = '''"""The protocol's messages. Made from the schema by `python python/generate.py`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field
'''


def union(parts: list[str]) -> str:
    return "Any" if "Any" in parts else " | ".join(dict.fromkeys(parts))


def annotation(schema: Any) -> str:
    if schema is True:
        return "Any"
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "enum" in schema:
        return f"Literal[{', '.join(map(repr, schema['enum']))}]"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return union([annotation(choice) for choice in choices])
    kind = schema.get("type")
    if isinstance(kind, list):
        return union([annotation(schema | {"type": one}) for one in kind])
    if kind == "array":
        return f"Sequence[{annotation(schema.get('items', True))}]"
    if kind == "object":
        return f"Mapping[str, {annotation(schema.get('additionalProperties') or True)}]"
    # Whole numbers come without a point, and should stay whole.
    return "int | float" if kind == "number" else PLAIN.get(kind, "Any")


def docstring(schema: Any, indent: str = "    ") -> list[str]:
    text = schema.get("description", "").replace("\\", "\\\\").replace('"', "'")
    wrapped = textwrap.wrap(f'"""{text}"""', 96, initial_indent=indent, subsequent_indent=indent)
    return wrapped if text else []


def struct(name: str, schema: Any) -> list[str]:
    fields, required = dict(schema["properties"]), schema.get("required", [])
    tag = fields.pop("type")["const"] if "const" in fields.get("type", {}) else None
    tagging = f", tag_field='type', tag={tag!r}" if tag else ""
    lines = [f"class {name}(Struct, omit_defaults=True{tagging}):", *docstring(schema)]
    for key in [key for key in required if key in fields] + sorted(fields.keys() - set(required)):
        kinds = annotation(fields[key]).split(" | ")
        kind = union(kinds if key in required or kinds[-1] == "None" else [*kinds, "None"])
        value = "" if key in required else " = None"
        if keyword.iskeyword(key):
            key, value = f"{key}_", f" = field(name={key!r}{value.replace(' = ', ', default=')})"
        lines += [f"    {key}: {kind}{value}", *docstring(fields[key])]
    return lines


def module() -> str:
    definitions = json.loads((ROOT / "schema/protocol.schema.json").read_bytes())["$defs"]
    structs, words, unions = [HEAD], list[str](), list[str]()
    for name, schema in definitions.items():
        if "properties" in schema:
            structs += struct(name, schema)
        else:
            aliases = unions if "$ref" in json.dumps(schema) else words
            aliases += [f"{name}: TypeAlias = {annotation(schema)}", *docstring(schema, "")]
    text = "\n".join([*structs, *words, *unions])
    for step in [["check", "--fix-only", "--quiet"], ["format"]]:
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(TARGET)]
        text = subprocess.run(
            command, input=text, text=True, capture_output=True, check=True
        ).stdout
    return text


if "--check" not in sys.argv:
    TARGET.write_text(module(), encoding="utf-8")
elif TARGET.read_text(encoding="utf-8") != module():
    sys.exit(f"{TARGET.relative_to(ROOT)} is stale; run python python/generate.py")
