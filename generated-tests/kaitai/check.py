#!/usr/bin/env python3
"""Holds the Kaitai export against the real compiler.

Every export is compiled for five languages. Those for Python, JavaScript and Java then read the toy
formats' samples and the replays' actions. Each value of our JSON must be there and be the same, and
the reader must end where the action does.

It needs `kaitaistruct` for Python; `kaitai-struct-compiler`, `kaitai-struct` and `js-yaml` for Node;
a JDK, g++ and rustc.
"""
import argparse
import collections
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from comparison import Comparison, Difference, variants_in

HERE = Path(__file__).parent
READERS, RUNTIMES = HERE / "readers", HERE / "runtimes"
# The differences that are printed for each language.
MOST_SHOWN = 10


@dataclass
class Case:
    hex: str
    value: object
    shape: dict


@dataclass
class Format:
    name: str
    ksy: str
    cases: list
    # Those that the cases must reach.
    variants: frozenset = frozenset()


def run(*arguments, text=None):
    finished = subprocess.run(list(map(str, arguments)), input=text, stdout=subprocess.PIPE, encoding="utf-8")
    if finished.returncode != 0:
        sys.exit(f"{' '.join(map(str, arguments[:2]))} failed")
    return finished.stdout


def lines(text):
    return text.split("\n")[:-1]


def toys(program):
    for toy in map(json.loads, lines(run(program))):
        cases = [Case(case["hex"], case["value"], toy["shape"]) for case in toy["cases"]]
        yield Format(toy["name"], toy["ksy"], cases, variants_in(toy["shape"]))


def game(command, folders, most):
    """A format for each export that the replays in these folders of one game need."""
    name = folders[0].name
    paths_by_patch = collections.defaultdict(list)
    for folder in folders:
        for entry in json.loads((folder / "manifest.json").read_text()):
            path = folder / entry["file"]
            paths_by_patch[json.loads(run(command, "info", "--json", path))["patch"]].append(path)

    # Many patches have the same export, apart from its title.
    patches_by_types = collections.defaultdict(list)
    for patch in paths_by_patch:
        ksy = run(command, "schema", "--game", name, "--patch", patch, "--format", "kaitai")
        patches_by_types[ksy[ksy.index("\ntypes:") :]].append((patch, ksy))
    for index, patches in enumerate(patches_by_types.values()):
        cases = []
        for patch, _ in patches:
            actions = distinct_actions(command, paths_by_patch[patch], most // len(patches))
            cases += cases_of(command, ["--game", name, "--patch", patch], actions)
        yield Format(f"{name}_{index}", patches[0][1], cases)


def distinct_actions(command, paths, most):
    """About `most` lines of each action, spread from the longest to the shortest."""
    by_action = collections.defaultdict(dict)
    for path in paths:
        for line in lines(run(command, "dump", "--json", path)):
            action = line[line.index('"action":') : line.rindex(',"index":')]
            by_action[action[: action.index(",")]].setdefault(action, line)
    for distinct in by_action.values():
        by_length = sorted(distinct.values(), key=len, reverse=True)
        yield from by_length[:: max(1, len(by_length) // max(1, most))]


def cases_of(command, options, actions):
    actions = list(actions)
    schema = json.loads(run(command, "schema", *options, "--json"))
    forms = {action["name"]: action["forms"][0] for action in schema["actions"]}
    encoded = run(command, "encode", *options, text="\n".join(actions)).split()
    for line, digits in zip(map(json.loads, actions), encoded, strict=True):
        name = line["action"]
        table = {"kind": "choice", "name": "Action", "arms": [{**forms[name], "name": name, "id": line["id"]}]}
        yield Case(digits, {name: line["fields"]}, table)


def without_casts(numbers):
    """An export whose sums have 32 bits in Java. If the check passes it there, it checks nothing."""
    ksy = re.sub(r"(value: .*)\.as<s8>('?\n)", r"\1\2", numbers.ksy)
    return replace(numbers, name="narrow", ksy=ksy)


def generate(formats, folder):
    for format_ in formats:
        # Each reader needs a name of its own, and a toy's is part of the test.
        ksy = re.sub(r"(?m)^  id: .*", f"  id: {format_.name}", format_.ksy, count=1)
        (folder / f"{format_.name}.ksy").write_text(ksy, encoding="utf-8")
    run("node", READERS / "compile.js", folder, *folder.glob("*.ksy"))


def compile_cpp(folder):
    sources = sorted(folder.glob("cpp_stl/*.cpp"))
    (folder / "all.cpp").write_text("".join(f'#include "{source}"\n' for source in sources))
    run("g++", "-fsyntax-only", "-Werror=overflow", "-I", RUNTIMES / "cpp", folder / "all.cpp")
    return f"C++: {len(sources)} exports compile"


def compile_rust(folder):
    sources = sorted(folder.glob("rust/*.rs"))
    (folder / "rust/lib.rs").write_text("".join(f"pub mod {source.stem};\n" for source in sources))
    rustc = ["rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "--out-dir", folder, "-Awarnings"]
    run(*rustc, RUNTIMES / "kaitai.rs")
    run(*rustc, "-L", folder, folder / "rust/lib.rs")
    return f"Rust: {len(sources)} exports compile"


def reader(language, folder):
    """The command that runs the readers of a language."""
    if language == "python":
        return [sys.executable, READERS / "read.py", folder / language]
    if language == "javascript":
        return ["node", READERS / "read.js", folder / language]
    sources = [READERS / "Read.java", *RUNTIMES.glob("java/*.java"), *folder.glob("java/*.java")]
    run("javac", "-encoding", "UTF-8", "-d", folder / "classes", *sources)
    return ["java", "-cp", folder / "classes", "Read"]


def differences(format_, command, comparison):
    comparison.variants.clear()
    class_name = format_.name.title().replace("_", "")
    results = lines(run(*command, text="".join(f"{class_name} {case.hex}\n" for case in format_.cases)))
    for case, result in zip(format_.cases, map(json.loads, results), strict=True):
        comparison.counts["actions"] += 1
        comparison.enclosing.clear()
        try:
            if isinstance(result, str):
                raise Difference(result)
            first, *others = result.get("actions") or [result["action"]]
            if others:
                raise Difference("it is read as several actions")
            comparison.compare(case.value, first, case.shape)
        except Difference as difference:
            yield f"{format_.name} {case.hex[:80]}: {': '.join(map(str, difference.args))}"
    for choice, variant in format_.variants - comparison.variants:
        yield f"{format_.name}: no sample has the variant {variant} of {choice}"


def compare(language, formats, narrow, folder):
    """Prints how the language fares, and returns whether that is as it should be."""
    command = reader(language, folder)
    comparison = Comparison(language)
    found = [line for format_ in formats for line in differences(format_, command, comparison)]
    # Python needs no casts, so there the narrow export shows that nothing else is wrong with it.
    is_narrow_wrong = any(differences(narrow, command, Comparison(language)))
    is_blind = is_narrow_wrong != (language == "java")
    print(f"{language}: {len(found)} differ of {dict(comparison.counts)}", *found[:MOST_SHOWN], sep="\n  ")
    if is_blind:
        print("  The export without casts should differ in Java, and only there.")
    return not found and not is_blind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toys", help="the program of this package")
    parser.add_argument("--command", help="the program `actionwire`")
    parser.add_argument("--replays", nargs="+", type=Path, action="append", default=[], help="folders named after one game")
    parser.add_argument("--most", type=int, default=100, help="about how many of each action in each export are read")
    options = parser.parse_args()

    formats = list(toys(options.toys))
    for folders in options.replays:
        formats += game(options.command, folders, options.most)
    if empty := [format_.name for format_ in formats if not format_.cases]:
        sys.exit(f"There is nothing to read for {empty}")
    narrow = without_casts(next(format_ for format_ in formats if format_.name == "numbers"))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as compilers:
        folder = Path(scratch)
        generate([*formats, narrow], folder)
        for source in [*folder.glob("rust/narrow.*"), *folder.glob("cpp_stl/narrow.*")]:
            source.unlink()
        compiled = compilers.map(lambda compile_: compile_(folder), [compile_rust, compile_cpp])
        verdicts = [compare(language, formats, narrow, folder) for language in ("python", "javascript", "java")]
        print(*compiled, sep="\n")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
