"""Runs the example hosts, which are in the folder that the argument names."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HOSTS = Path(sys.argv.pop(1))
SOURCES = Path(__file__).parents[2] / "examples" / "embed"


def output_of(host: str, *args: str) -> list[str]:
    return subprocess.check_output([HOSTS / host, *args], text=True).splitlines()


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
        with tempfile.TemporaryDirectory() as folder:
            law = Path(folder, "law.jl")
            law.write_text("force(x, v) = 0")
            with subprocess.Popen([HOSTS / "simulation", law], text=True, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT) as host:
                def next_after_edit(code: str) -> str:
                    assert host.stdout
                    Path(folder, "next.jl").write_text(code)
                    os.replace(Path(folder, "next.jl"), law)
                    return next(line for line in host.stdout if not line.endswith(" o\n"))

                try:
                    assert host.stdout
                    self.assertIn("+1.0000", host.stdout.readline())
                    self.assertIn("reloaded", next_after_edit("\nforce(x, v) = [][1]"))
                    self.assertIn("law.jl:2: BoundsError", host.stdout.readline())
                    self.assertIn("reloaded", next_after_edit("force(x, v) = 800"))
                    self.assertIn("+2.0000", host.stdout.readline())
                finally:
                    host.terminate()


if __name__ == "__main__":
    unittest.main()
