#!/usr/bin/env python3
"""Runs the SQL of docs/matches.md on a folder of replays. It needs the package `duckdb`.

    recipes.py BINARY FOLDER
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

binary, folder = (Path(argument).resolve() for argument in sys.argv[1:])
page = (Path(__file__).resolve().parent.parent / "docs/matches.md").read_text()
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    os.symlink(folder, "replays")
    os.environ["PATH"] = f"{binary.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", re.search(r"```sh\n(.*?)```", page, re.S)[1]], check=True)
    for statement in duckdb.extract_statements(re.search(r"```sql\n(.*?)```", page, re.S)[1]):
        rows = duckdb.execute(statement).fetchall()
        if statement.type == duckdb.StatementType.SELECT:
            assert rows, statement.query
            print(rows[0])
    lines = sum(1 for _ in open("actions.jsonl", "rb"))
    assert duckdb.sql("select count(distinct (file, index)) from 'actions.parquet'").fetchall() == [(lines,)]
