"""The runtime survives a failed allocation or stack check, wherever it comes; see faults.jl."""

import os
import random
import subprocess
import unittest
from pathlib import Path

COMMAND = [os.environ["VITRO_CHECKED"], "-O0", "--hot-threshold=300",
           str(Path(__file__).with_name("faults.jl"))]
TRIES = int(os.environ.get("VITRO_FAULT_TRIES", 12))


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)


class Faults(unittest.TestCase):
    def test_each_task(self):
        for task in ("loading", "printing", "inference", "linking", "defining"):
            for kind in ("allocation", "stack"):
                with self.subTest(task=task, kind=kind):
                    chances = int(run(task, kind).stdout)
                    self.assertGreater(chances, 100)
                    chosen = random.Random(TRIES).sample(range(chances), min(TRIES, chances))
                    result = run(task, kind, *chosen)
                    self.assertEqual((result.returncode, result.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
