"""Prints what the generated readers make of some bytes: read.py FOLDER

Each line of the input has a reader's class and bytes in hex. Each line of the output is JSON: an
object with all that the reader shows, or a string that says why it failed. Keys are in lower case
and without underscores, `_type` is the name of a class, and bytes are `{"_hex": ..}`.
`read.js` and `Read.java` do the same.
"""
import functools
import io
import json
import math
import runpy
import sys
from pathlib import Path

from kaitaistruct import KaitaiStream, KaitaiStruct


@functools.cache
def instances(owner):
    return [name for name, member in vars(owner).items() if isinstance(member, property)]


def shown(value):
    if isinstance(value, KaitaiStruct):
        names = [name for name in vars(value) if not name.startswith("_")] + instances(type(value))
        members = {name.replace("_", ""): shown(getattr(value, name)) for name in names}
        return {"_type": type(value).__name__, **members}
    if isinstance(value, list):
        return [shown(item) for item in value]
    if isinstance(value, bytes):
        return {"_hex": value.hex()}
    if isinstance(value, float) and not math.isfinite(value):
        return "nan" if math.isnan(value) else "inf" if value > 0 else "-inf"
    return value


def main(folder):
    readers = {}
    for source in Path(folder).glob("*.py"):
        readers.update(runpy.run_path(source))
    for line in sys.stdin:
        name, digits = line.rstrip("\n").split(" ")
        stream = KaitaiStream(io.BytesIO(bytes.fromhex(digits)))
        try:
            parsed = readers[name](stream)
            result = shown(parsed) if stream.is_eof() else "bytes are left over"
        except Exception as error:
            result = repr(error)
        print(json.dumps(result))


main(*sys.argv[1:])
