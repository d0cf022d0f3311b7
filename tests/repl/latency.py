"""Measures how soon the prompt appears, answers and stops: python3 tests/repl/latency.py VITRO"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from typing import Callable

from terminal import Terminal, ctrl, pasted

SESSIONS = 11

# Each is set up, run for a moment, and interrupted.
ENDLESS: dict[str, tuple[list[str], str]] = {
    "interpreted code": (["--compile=min"], "work() = while true end"),
    "a compiled loop": ([], "work() = (s = 0.0; for i in 1:10^15; s += sqrt(i); end; s)"),
    "inference": (["--naive"], "t(::Val{n}) where {n} = n > 2^60 ? 1 : t(Val(2n)) + t(Val(2n + 1));"
                               "work() = t(Val(1))"),
}

times: defaultdict[str, list[float]] = defaultdict(list)


def record(name: str, start: float) -> None:
    times[name].append((time.perf_counter() - start) * 1000)


def timed(name: str, action: Callable[[], object]) -> None:
    start = time.perf_counter()
    action()
    record(name, start)


def start_session(home: str, options: list[str]) -> Terminal:
    command = [os.path.abspath(sys.argv[1]), *options]
    terminal = Terminal(command, {"TERM": "xterm", "HOME": home}, home)
    terminal.wait_for_entry("vitro>")
    return terminal


def measure_answers(home: str) -> None:
    start = time.perf_counter()
    t = start_session(home, [])
    record("the first prompt", start)
    timed("first definition and call", lambda: t.run("f(x) = 2x + 1; f(1.5)"))
    timed("then one with a loop", lambda: t.run("g(n) = sum(i^2 for i in 1:n); g(10)"))
    t.run("v = rand(10^7);")
    timed("showing 10^7 elements", lambda: t.run("v"))
    t.send(pasted("begin\n" + '    s = f(v[1], "text") + 2.5  # a comment\n' * 198 + "    s"))
    t.wait_for_entry("           s")
    start = time.perf_counter()
    t.send("x")
    t.wait_for_entry("           sx")
    record("a key in a 200-line entry", start)
    t.close()


def measure_interrupt(home: str, name: str) -> None:
    options, setup = ENDLESS[name]
    t = start_session(home, options)
    t.run(setup)
    t.send("work()\r")
    t.wait_until(lambda: not t.screen.brackets_pastes, "the start")
    time.sleep(0.3)
    timed("Ctrl-C in " + name, lambda: t.press(ctrl("C")))
    t.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for _ in range(SESSIONS):
            measure_answers(home)
            for name in ENDLESS:
                measure_interrupt(home, name)
    print(f"{'milliseconds':32}{'median':>8}{'worst':>8}")
    for name, samples in times.items():
        print(f"{name:32}{statistics.median(samples):8.0f}{max(samples):8.0f}")


if __name__ == "__main__":
    main()
