#!/usr/bin/env python3
"""Runs packages' own tests, and prints how many pass.

    pass_rate.py build/vitro FOLDER [NAME...] [--julia JULIA] [--skip FILE] [--logs DIR]

FOLDER holds each package, and its dependencies, as NAME/src/NAME.jl. The tests run from a copy
whose `using` lines leave out the packages that Vitro cannot find. Julia runs the same copy, so the
tests that it passes are those that need no further package.
"""
import argparse
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

DRIVER = Path(__file__).resolve().with_name("run.jl")
IMPORT = re.compile(r"^([ \t]*(?:using|import)) +(\w+(?:, *\w+)*)([:.].*)?$", re.MULTILINE)
SUMMARY = re.compile(r"Test Summary: *\|(.*)\nwhole package *\|(.*)")
LIST_ABSENT = "foreach(name -> Base.identify_package(name) === nothing && println(name), ARGS)"


def run(command: list[str], folder: Path, where: Path) -> str:
    """All that the command prints, with the packages of `folder` on the load path."""
    environment = dict(os.environ, JULIA_LOAD_PATH=f"{folder}:@stdlib")
    return subprocess.run(command, env=environment, cwd=where, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace").stdout


def drop_absent_imports(tests: Path, vitro: str, folder: Path) -> None:
    texts = {file: file.read_text() for file in tests.rglob("*.jl")}
    names = {name for text in texts.values() for line in IMPORT.finditer(text)
             for name in re.split(", *", line[2])}
    absent = run([vitro, "-e", LIST_ABSENT, *names - {"Main"}], folder, tests).split()

    def without_absent(line: re.Match[str]) -> str:
        kept = [name for name in re.split(", *", line[2]) if name not in absent]
        return f"{line[1]} {', '.join(kept)}{line[3] or ''}" if kept else ""

    for file, text in texts.items():
        file.write_text(IMPORT.sub(without_absent, text))


def test_output(name: str, options: argparse.Namespace) -> str:
    vitro, folder = options.vitro, options.folder
    command = [options.julia, "--startup-file=no", "-O0"] if options.julia else [vitro]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder / name, Path(scratch, name),
                                    ignore=shutil.ignore_patterns(".git")))
        tests = copy / "test"
        for file in tests.rglob("*.jl"):
            if file.name in options.skip:
                file.write_text("")
        drop_absent_imports(tests, vitro, folder)
        return run([*command, str(DRIVER), str(tests / "runtests.jl")], folder, tests)


def counts(output: str) -> str:
    summary = SUMMARY.search(output)
    if not summary:
        return "did not finish"
    columns = zip(summary[1].split(), summary[2].split())
    return ", ".join(f"{heading.lower()} {count}" for heading, count in columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vitro", type=lambda path: os.path.abspath(path))
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("names", nargs="*", help="by default, every package that has tests")
    parser.add_argument("--julia", help="run the tests with this Julia instead")
    parser.add_argument("--skip", action="append", default=[], help="leave this test file out")
    parser.add_argument("--logs", type=Path, help="keep each package's output in this folder")
    options = parser.parse_args()
    found = sorted(path.parts[-3] for path in options.folder.glob("*/test/runtests.jl"))
    for name in options.names or found:
        output = test_output(name, options)
        if options.logs:
            (options.logs / f"{name}.log").write_text(output)
        print(f"{name}: {counts(output)}", flush=True)


if __name__ == "__main__":
    main()
