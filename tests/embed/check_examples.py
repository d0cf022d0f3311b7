"""Runs the example hosts, which are in the folder that the argument names."""
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

HOSTS = Path(sys.argv.pop(1))
SOURCES = Path(__file__).parents[2] / "examples" / "embed"
MOST_LINES = 1000


def output_of(host: str, *args: str) -> list[str]:
    return subprocess.check_output([HOSTS / host, *args], text=True).splitlines()


@contextmanager
def running(host: str, code: str) -> Iterator[tuple[Iterator[str], Callable[[str], None]]]:
    """Gives the lines of a host that watches a script, and a way to save a new one."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script.jl")

        def edit(new_code: str) -> None:
            Path(folder, "next.jl").write_text(new_code)
            os.replace(Path(folder, "next.jl"), script)

        edit(code)
        with subprocess.Popen([HOSTS / host, script], text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as process:
            try:
                assert process.stdout
                yield islice(process.stdout, MOST_LINES), edit
            finally:
                process.terminate()


class Examples(unittest.TestCase):
    def test_hello(self) -> None:
        self.assertEqual(output_of("hello"), ["1.643935"])

    def test_plugin(self) -> None:
        self.assertEqual(output_of("plugin"), [
            "script: [10.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 90.0]",
            "host: there is no setting called volume",
            "host: ArgumentError: cannot resize an array that the host owns",
            "host: OutOfMemoryError(): the heap's limit is 256 MB",
            "host: the script called exit",
            "host: the script took too long",
            "host: the largest sample is 90"])

    def test_simulation_oscillates(self) -> None:
        frames = output_of("simulation", str(SOURCES / "force.jl"), "10")
        self.assertAlmostEqual(float(frames[-1].split()[0]), 0.5403, places=3)  # cos(2t) at 0.5

    def test_simulation_reloads(self) -> None:
        with running("simulation", "force(x, v) = 0") as (lines, edit):
            news = (line for line in lines if not line.endswith(" o\n"))
            self.assertIn("+1.0000", next(lines))
            edit("\nforce(x, v) = [][1]")
            self.assertIn("reloaded", next(news))
            self.assertIn("script.jl:2: BoundsError", next(lines))
            edit("force(x, v) = 800")
            self.assertIn("reloaded", next(news))
            self.assertIn("+2.0000", next(lines))

    def test_audio_reloads(self) -> None:
        effect = (SOURCES / "effect.jl").read_text()
        with running("audio", effect) as (lines, edit):
            news = (line for line in lines if not line.startswith("level"))
            self.assertIn("level 0.48\n", lines)  # tanh(2) / 2
            edit(effect.replace("2f0", "1f0"))
            self.assertIn("level 0.38\n", lines)
            edit(effect.replace("const drive", "push").replace("drive *", "push *"))
            self.assertRegex(next(news), "untyped global `push`, at .*script.jl:8")
            self.assertEqual(next(lines), "level 0.38\n")
            edit(effect.replace("* samples[i]", "* samples[i + 1]"))
            self.assertIn("the effect fails at line 8\n", lines)

    def test_workers(self) -> None:
        self.assertEqual(output_of("workers"), [
            "1 to 100: 25 primes", "1 to 1000000: 78498 primes", "one to ten: ArgumentError",
            "1000000 to 2000000: 70435 primes"])

    def test_game(self) -> None:
        mods = [str(SOURCES / "mods" / name) for name in ("patrol.jl", "poison.jl")]
        self.assertEqual(output_of("game", *mods), [
            "frame 1: [x 1.5, hp 8] [x 6.5, hp 2]",
            "playing scream.ogg",
            "frame 2: [x 3, hp 6] [x 8, hp 0]",
            "frame 3: [x 1.5, hp 6] [x 8, hp 0]",
            "frame 4: [x 0, hp 6] [x 8, hp 0]",
            "freeing scream.ogg"])

    def test_game_outlives_bad_mods(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            stuck, broken = Path(folder, "stuck.jl"), Path(folder, "broken.jl")
            stuck.write_text("behave() = while true; try while true end catch end; end")
            broken.write_text("enemies[1].hp = 99\nbehave() = )")
            lines = output_of("game", str(stuck), str(broken), str(SOURCES / "mods" / "patrol.jl"))
        self.assertIn("ParseError", lines[0])
        self.assertIn("dropping a mod: the host has halted the script", lines)
        self.assertEqual(lines[-1], "frame 4: [x 0, hp 10] [x 5, hp 4]")


if __name__ == "__main__":
    unittest.main()
