"""Dead data is freed in every mode, and without being asked."""

import os
import subprocess
import unittest
from pathlib import Path

VITRO = os.environ["VITRO"]
HERE = Path(__file__).parent


def peak_megabytes(*arguments):
    child = subprocess.Popen([VITRO, *arguments])
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0
    return usage.ru_maxrss >> 10


class Memory(unittest.TestCase):
    def check(self, script, settings):
        for setting in settings:
            with self.subTest(setting):
                # A leak shows in every run. A number that looks like an address does so rarely.
                for _ in range(2):
                    result = subprocess.run([VITRO, *setting.split(), HERE / script],
                                            capture_output=True, text=True)
                    if result.returncode != 1:
                        break
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_linked_structures(self):
        self.check("linked.jl", ["--compile=auto", "--hot-threshold=3", "--compile=yes",
                                 "--compile=yes -O0", "--compile=all", "--compile=min"])

    def test_a_queue_that_never_asks_for_a_collection(self):
        for mode in ["min", "auto"]:
            with self.subTest(mode):
                short, long = (peak_megabytes(f"--compile={mode}", HERE / "queue.jl", str(count))
                               for count in (500_000, 5_000_000))
                self.assertLess(long - short, 100)

    def test_memory_that_an_array_owns(self):
        self.check("owned.jl", ["--compile=auto", "--compile=yes", "--compile=min"])

    def test_definitions(self):
        self.check("definitions.jl", ["--compile=auto", "--compile=yes", "--compile=min"])

    def test_a_purge_comes_by_itself(self):
        reload = "@eval module M; data = ones(10^6); f() = sum(x for x in data[1:2]); f(); end"
        self.assertLess(peak_megabytes("-e", f"for _ in 1:100; {reload}; end"), 400)
        self.assertLess(peak_megabytes("-e", "for i in 1:10^6; Val{i}; end"), 200)


if __name__ == "__main__":
    unittest.main()
