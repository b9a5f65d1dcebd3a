#!/usr/bin/env python3
"""Holds the Kaitai export against the real compiler.

    check.py BINARY GAME FOLDER...

Every distinct action of every replay is read by the Python parser of its version. Each field
that our JSON has must be there with the same value, and the parser must end where the action does.
It needs `kaitaistruct` for Python, and `kaitai-struct-compiler` and `js-yaml` for Node.
"""
import collections
import io
import json
import math
import runpy
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import kaitaistruct


def run(*arguments, data=None):
    return subprocess.run([BINARY, *map(str, arguments)], input=data, capture_output=True, check=True).stdout


def compiled(patch, folder):
    source = Path(folder, "format.ksy")
    source.write_bytes(run("schema", "--game", GAME, "--patch", patch, "--format", "kaitai"))
    subprocess.run(["node", Path(__file__).with_name("compile.js"), source, folder], check=True)
    names = runpy.run_path(f"{folder}/parser.py")
    return next(value for name, value in names.items() if name.endswith("Actions"))


def as_bytes(ours):
    """Bytes are hex in JSON, and text is a string unless it is not UTF-8."""
    if isinstance(ours, dict):
        return [bytes.fromhex(ours["hex"])]
    try:
        return [ours.encode(), bytes.fromhex(ours)]
    except ValueError:
        return [ours.encode()]


def agrees(ours, theirs, shape, name=None):
    kind = shape["kind"]
    if kind == "list":  # a list in a list has a type of its own
        theirs = getattr(theirs, "value", theirs)
    if kind == "conditional":
        return ours is None if theirs is None else agrees(ours, theirs, shape["inner"])
    if kind == "layout":
        shown = [field for field in shape["fields"] if field["name"] in ours]
        value = lambda name: getattr(theirs, name, getattr(theirs, f"{name}_", None))
        return all(agrees(ours[own["name"]], value(own["name"]), own["shape"], own["name"]) for own in shown)
    if kind == "list":
        # A selection that repeats the one before has no list.
        items = ours if isinstance(ours, list) else []
        return len(items) == len(theirs) and all(agrees(*pair, shape["item"]) for pair in zip(items, theirs))
    COUNTS[kind] += 1
    if kind == "bytes":
        return (theirs or b"") in as_bytes(ours)
    if kind == "float":
        return not math.isfinite(theirs) if not isinstance(ours, (int, float)) else struct.pack("f", ours) == struct.pack("f", theirs)
    return number(ours, shape, name) == getattr(theirs, "value", theirs)


def number(ours, shape, name):
    meaning = shape["meaning"] if isinstance(shape["meaning"], dict) else {}
    named = {own["name"]: own["value"] for own in meaning.get("names") or meaning.get("flags") or []}
    if "flags" in meaning and isinstance(ours, list):
        return sum(1 << named[flag] if isinstance(flag, str) else flag for flag in ours)
    if name == "flags" and isinstance(ours, str):  # bytes of unknown meaning, in hex
        return int.from_bytes(bytes.fromhex(ours), "little")
    if isinstance(ours, str):  # a named value, or a code of four letters
        return named[ours] if ours in named else int.from_bytes(ours.encode("latin-1"), "big")
    if isinstance(ours, list):  # an id of two halves
        return ours[0] | ours[1] << 16
    return ours


def check(patch, lines, scratch):
    parser = compiled(patch, scratch)
    schema = json.loads(run("schema", "--game", GAME, "--patch", patch, "--json"))
    shapes = {action["name"]: action["forms"][0]["shape"] for action in schema["actions"]}
    encoded = run("encode", "--game", GAME, "--patch", patch, data=b"\n".join(lines)).decode().split()
    for line, data in zip(map(json.loads, lines), encoded, strict=True):
        stream = kaitaistruct.KaitaiStream(io.BytesIO(bytes.fromhex(data)))
        parsed = parser(stream)
        (action,) = getattr(parsed, "actions", None) or [parsed.action]
        body = action.body.body if hasattr(action.body, "next_byte") else action.body
        while rest := next((name for name in vars(body) if name.startswith("after_")), None):
            vars(body).update(vars(vars(body).pop(rest)))
        is_same = action.id == line["id"] and stream.is_eof() and agrees(line["fields"], body, shapes[line["action"]])
        COUNTS["actions" if is_same else "differing"] += 1
        if not is_same and COUNTS["differing"] < 10:
            print(f"{patch}: {data[:120]} differs from {line}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    BINARY, GAME, *folders = sys.argv[1:]
    COUNTS, by_patch = collections.Counter(), collections.defaultdict(dict)
    for folder in map(Path, folders):
        for entry in json.loads((folder / "manifest.json").read_text()):
            path = folder / entry["file"]
            lines = by_patch[json.loads(run("info", "--json", path))["patch"]]
            for line in run("dump", "--json", path).splitlines():
                lines.setdefault(line[line.index(b'"action":'):], line)
    with tempfile.TemporaryDirectory() as scratch:
        for patch, lines in by_patch.items():
            check(patch, list(lines.values()), scratch)
    print(f"{GAME}, {len(by_patch)} versions: {dict(COUNTS)}")
    sys.exit(COUNTS["differing"] > 0 or not COUNTS["actions"])
