#!/usr/bin/env python3
"""benchmark.py [BUILD]: prints the table of docs/embedding.md, for Vitro, LuaJIT and Lua 5.4.

It needs Debian's libluajit-5.1-dev, liblua5.4-dev and time.
"""
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
STARTS = 200
GAMES = 5
ROWS = {
    "boxed": "C calls a script, making the arguments and reading the result, ns",
    "registered": "a script calls a registered function, ns",
    "ffi": "a script calls C directly, ns",
    "pointer": "C calls a script through a function pointer, ns",
    "kernel": "C calls a kernel, ns",
    "c": "C calls C, ns",
    "two_threads": "calls of a kernel on two threads, over those on one",
    "start_ms": "start, evaluate `1 + 1` and exit, ms",
    "start_mb": "the same, peak MB",
    "formula_us": "define, call and drop one of 100,000 formulas, µs",
    "formula_bytes": "the same, bytes kept for each of the second 50,000",
    "frame_median": "a frame of 2,000 entities, median ms",
    "frame_worst": "the worst of 10,000 frames, ms",
    "threaded_worst": "the same with `compile_threads`",
    "prepared_worst": "the same after `vitro_compile`",
}
Figures = dict[str, float]


def figures_of(host: Path, group: str) -> Figures:
    lines = subprocess.check_output([host, group], text=True).split()
    return {name: float(figure) for name, figure in (line.split("=") for line in lines)}


def time_start(host: Path) -> float:
    start = time.perf_counter()
    subprocess.run([host, "start"], check=True)
    return (time.perf_counter() - start) * 1e3


def measure(host: Path, games: list[str]) -> Figures:
    figures = figures_of(host, "calls") | figures_of(host, "formulas")
    figures["start_ms"] = statistics.median(time_start(host) for _ in range(STARTS))
    peak = subprocess.check_output(["time", "-f%M", host, "start"], stderr=subprocess.STDOUT)
    figures["start_mb"] = int(peak) / 1000
    for game in games:
        runs = [figures_of(host, game) for _ in range(GAMES)]
        figures |= {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    return figures


def main() -> None:
    build = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parents[1] / "build"
    columns = [measure(build / "tests/embed/embed_benchmark", ["frame", "threaded", "prepared"])]
    with tempfile.TemporaryDirectory() as folder:
        host = Path(folder, "lua")
        for flags in (["-DLUAJIT", "-lluajit-5.1"], ["-llua5.4"]):
            subprocess.run(["cc", "-O2", HERE / "benchmark_lua.c", *flags, "-lm", "-o", host],
                           check=True)
            columns.append(measure(host, ["frame"]))
    print("| Measure | Vitro | LuaJIT | Lua 5.4 |\n|---|---|---|---|")
    for name, title in ROWS.items():
        cells = (f"{column[name]:.3g}" if name in column else "" for column in columns)
        print(f"| {title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
