#!/usr/bin/env python3
"""Runs the SQL of docs/matches.md on folders of replays, and works each answer out a second time.

    recipes.py BINARY FOLDER...

It needs the package `duckdb`. Among the replays must be what the queries could get wrong: a damaged
file, a match that was recorded twice, and a seat that two people share.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from statistics import mean

import duckdb

PAGE = Path(__file__).resolve().parent.parent / "docs/matches.md"
ACCOUNT_IN_THE_PAGE = "2-S2-1-1234567"
SIX_MINUTES = 360_000


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE.read_text(), re.S)[1]


def distinct_matches(summaries):
    recordings = defaultdict(list)
    for summary in summaries:
        if summary["complete"]:
            recordings[summary["id"]].append(summary)
    assert not all(summary["complete"] for summary in summaries), "no file is damaged"
    assert any(len(same) > 1 for same in recordings.values()), "no match was recorded twice"
    return [min(same, key=lambda match: (-match["length_ms"], match["file"])) for same in recordings.values()]


def players(match):
    return [player for player in match["players"] if player["role"] in ("player", "computer")]


def seats(match):
    return [player for player in players(match) if not player["partner"]]


def win_rate(results):
    known = [result == "win" for result in results if result]
    return mean(known) if known else None


def matchups(matches):
    results = defaultdict(list)
    for match in matches:
        duel = seats(match)
        if [seat["role"] for seat in duel] != ["player", "player"]:
            continue
        races = {seat["race"] for seat in duel} - {None}
        if len(races) == 2 and {seat["result"] for seat in duel} == {"win", "loss"}:
            month = match["played_at"] and match["played_at"][: len("2020-07")]
            for we, they in (duel, reversed(duel)):
                results[match["game"], month, we["race"], they["race"]].append(we["result"])
    return [(*matchup, len(games), win_rate(games)) for matchup, games in results.items()]


def games_of(account, matches):
    def row(match, player):
        date = datetime.strptime(match["played_at"], "%Y-%m-%dT%H:%M:%SZ")
        return (date, match["map"], *(player[key] for key in ("name", "race", "rating", "result")), match["file"])

    return [row(match, player) for match in matches for player in players(match) if player["account"] == account]


def first_heroes(matches):
    results = defaultdict(list)
    for match in matches:
        for seat in seats(match):
            if seat["heroes"]:
                results[seat["race"], seat["heroes"][0]["name"]].append(seat["result"])
    return [(*choice, len(games), win_rate(games)) for choice, games in results.items()]


def workers(matches):
    counts = defaultdict(list)
    for match in matches:
        for seat in seats(match):
            end = match["length_ms"] if seat["left_ms"] is None else seat["left_ms"]
            early = [sample for sample in seat["economy"] or [] if sample["time_ms"] <= SIX_MINUTES]
            if early and end >= SIX_MINUTES:
                counts[seat["race"]].append(early[-1]["workers"])
    return [(race, len(games), mean(games)) for race, games in counts.items()]


def openings(matches):
    counts = Counter()
    for match in matches:
        for seat in seats(match):
            opening = [step["name"] for step in seat["build"] if step["kind"] == "building"][:3]
            if len(opening) == 3 and all(opening):
                counts[match["game"], seat["race"], tuple(opening)] += 1
    return [(*opening, games) for opening, games in counts.items()]


def check_orders(rows, matches):
    """A summary merges no clicks on units, so each of those is a step."""
    builds = [seat["build"] for match in matches if match["game"] == "warcraft3" for seat in seats(match)]
    steps = [step for build in builds for step in build]
    units = Counter(step["name"] for step in steps if step["kind"] == "unit")
    # A few units have the name of a spell or of an item.
    namesakes = {step["name"] for step in steps if step["kind"] != "unit"}
    clicks = dict(rows)
    wrong = {name: (clicks.get(name), count) for name, count in units.items() if clicks.get(name) != count}
    assert units and wrong.keys() <= namesakes, wrong


def comparable(rows):
    def plain(value):
        if isinstance(value, float):
            return round(value, 9)
        return tuple(value) if isinstance(value, list) else value

    return Counter(tuple(map(plain, row)) for row in rows)


def check_same(rows, expected):
    got, wanted = comparable(rows), comparable(expected)
    assert wanted and got == wanted, f"only in SQL: {got - wanted}; only in the summaries: {wanted - got}"
    print(f"{len(rows)} rows agree, such as {rows[0]}")


def main(binary, *folders):
    for folder in folders:
        shutil.copytree(folder, Path("replays", folder.name))
    os.environ["PATH"] = f"{binary.parent}{os.pathsep}{os.environ['PATH']}"
    for command in block("sh").splitlines():
        run = subprocess.run(command, shell=True, stderr=subprocess.PIPE, text=True)
        # Status 1 tells of the damaged files.
        assert run.returncode in (0, 1), run.stderr

    with open("matches.jsonl") as lines:
        matches = distinct_matches([json.loads(line) for line in lines])
    assert any(players(match) != seats(match) for match in matches), "no seat is shared"
    ladder = [player for match in matches if match["game"] == "starcraft2" for player in players(match)]
    [(account, _)] = Counter(player["account"] for player in ladder if player["account"]).most_common(1)

    answers = []
    for statement in duckdb.extract_statements(block("sql").replace(ACCOUNT_IN_THE_PAGE, account)):
        rows = duckdb.execute(statement).fetchall()
        if statement.type == duckdb.StatementType.SELECT:
            answers.append(rows)
    *from_summaries, orders = answers
    expected = [matchups(matches), games_of(account, matches), first_heroes(matches), workers(matches), openings(matches)]
    for rows, wanted in zip(from_summaries, expected, strict=True):
        check_same(rows, wanted)
    check_orders(orders, matches)

    with open("actions.jsonl", "rb") as lines:
        actions = sum(1 for _ in lines)
    assert duckdb.sql("select count(distinct (file, index)) from 'actions.parquet'").fetchall() == [(actions,)]


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    paths = [Path(argument).resolve() for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(*paths)
