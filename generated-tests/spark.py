#!/usr/bin/env python3
"""Runs the Spark job of docs/matches.md in local mode. It needs the package `pyspark`, and Java.

    spark.py BINARY
"""
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession

DOCS = Path(__file__).resolve().parent.parent / "docs"
REPLAYS = ["replays/first.w3g", "replays/patch-1.26/second.w3g", "replays/patch-1.26/no-extension"]

# It stands in for the command: it notes its arguments, and dies if it is given the file `fatal`.
WATCHER = """#!/bin/sh
printf '%s\\n' "$@" >>"{log}"
case "$*" in */fatal*) kill -KILL $$ ;; esac
exec "{binary}" "$@"
"""


def lay_out_files(binary):
    for replay in REPLAYS:
        Path(replay).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(DOCS / "sample.w3g", replay)
    Path("replays/link.w3g").symlink_to("first.w3g")
    Path("replays/empty.w3g").touch()

    watcher = Path("bin/actionwire").resolve()
    watcher.parent.mkdir()
    watcher.write_text(WATCHER.format(log=Path("arguments").resolve(), binary=binary))
    watcher.chmod(0o755)
    os.environ["PATH"] = f"{watcher.parent}{os.pathsep}{os.environ['PATH']}"


def run_job():
    exec(re.search(r"```python\n(.*?)```", (DOCS / "matches.md").read_text(), re.S)[1], {})


def reads_each_file_once(spark):
    run_job()
    expected = sorted(str(Path(replay).resolve()) for replay in REPLAYS)
    rows = sorted(row.file for row in spark.read.parquet("matches.parquet").collect())
    assert rows == expected, rows
    given = [argument for argument in Path("arguments").read_text().splitlines() if argument in expected]
    assert sorted(given) == expected, given


def fails_if_a_process_dies():
    for output in ["matches.jsonl", "matches.parquet"]:
        shutil.rmtree(output)
    Path("replays/fatal").touch()
    try:
        run_job()
    except Exception as failure:
        assert "SIGKILL" in str(failure), failure
    else:
        raise AssertionError("the job went on without the files of a process that died")


def main(binary):
    binary = Path(binary).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        lay_out_files(binary)
        os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
        spark = SparkSession.builder.master("local[2]").config("spark.ui.enabled", False).getOrCreate()
        spark.sparkContext.setLogLevel("OFF")
        reads_each_file_once(spark)
        fails_if_a_process_dies()
        spark.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
