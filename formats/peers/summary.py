#!/usr/bin/env python3
"""Files per second of `actionwire summary` beside sc2reader, w3gjs and mgz, on one thread.

    summary.py BINARY CORPUS

It needs those three packages. Each side reads the files that the peer opens, and its best of two
rounds counts. The peers' start-up is left out; ours is not.
"""
import json
import subprocess
import sys
import time
from pathlib import Path

import mgz.summary
import sc2reader

W3GJS = """
const Parser = require("w3gjs").default;
console.log = () => {};
(async () => {
  const times = {};
  for (const file of [...process.argv.slice(1), ...process.argv.slice(1)]) {
    const start = performance.now();
    try {
      await new Parser().parse(file);
      times[file] = Math.min(times[file] ?? Infinity, (performance.now() - start) / 1000);
    } catch {}
  }
  process.stdout.write(JSON.stringify(times));
})();
"""


def best(work):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once(), once())


def each(read):
    def times(files):
        found = {}
        for file in files:
            try:
                found[file] = best(lambda: read(file))
            except Exception:  # a file that the peer does not open
                pass
        return found

    return times


def with_mgz(file):
    with open(file, "rb") as data:
        mgz.summary.Summary(data).get_players()


PEERS = [
    ("warcraft3", "w3gjs", lambda files: json.loads(subprocess.check_output(["node", "-e", W3GJS, *files]))),
    ("starcraft2", "sc2reader", each(sc2reader.load_replay)),
    ("aoe2", "mgz", each(with_mgz)),
]

binary, corpus = sys.argv[1:]
for game, peer, measure in PEERS:
    folder = Path(corpus, game)
    times = measure([str(folder / entry["file"]) for entry in json.loads((folder / "manifest.json").read_text())])
    ours = best(lambda: subprocess.run([binary, "summary", "--json", "--jobs", "1", *times], capture_output=True))
    count, theirs = len(times), sum(times.values())
    print(f"{peer}: {count} files, {count / theirs:.1f} a second against our {count / ours:.0f}: {theirs / ours:.1f} times", flush=True)
