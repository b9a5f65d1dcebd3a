#!/usr/bin/env python3
"""Files per second of `actionwire summary` beside sc2reader, w3gjs and mgz, on one thread.

    summary.py BINARY CORPUS

It needs those three packages. Each side reads the files that the peer opens. The sides take turns, and
each one's best round counts. Times are those of the processor, so that other work on the machine adds
little to them. The peers' start-up is left out; ours is not.
"""
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import mgz.summary
import sc2reader

ROUNDS = 3

# The first pass lets Node compile the parser.
W3GJS = """
const Parser = require("w3gjs").default;
console.log = () => {};
(async () => {
  const times = {};
  for (const file of [...process.argv.slice(1), ...process.argv.slice(1)]) {
    const start = process.cpuUsage();
    try {
      await new Parser().parse(file);
      const { user, system } = process.cpuUsage(start);
      times[file] = Math.min(times[file] ?? Infinity, (user + system) / 1e6);
    } catch {}
  }
  process.stdout.write(JSON.stringify(times));
})();
"""


def each(read):
    def times(files):
        found = {}
        for file in files:
            start = time.process_time()
            try:
                read(file)
            except Exception:  # a file that the peer does not open
                continue
            found[file] = time.process_time() - start
        return found

    return times


def time_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def with_us(binary, files):
    start = time_of_children()
    run = subprocess.run([binary, "summary", "--json", "--jobs", "1", *files], capture_output=True)
    assert run.stdout.count(b"\n") == len(files), run.stderr
    return time_of_children() - start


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
    files = [str(folder / entry["file"]) for entry in json.loads((folder / "manifest.json").read_text())]
    theirs = ours = float("inf")
    for _ in range(ROUNDS):
        times = measure(files)
        theirs = min(theirs, sum(times.values()))
        ours = min(ours, with_us(binary, times))
    count = len(times)
    print(f"{peer}: {count} files, {count / theirs:.1f} a second against our {count / ours:.0f}: {theirs / ours:.1f} times", flush=True)
