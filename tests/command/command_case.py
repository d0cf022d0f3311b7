"""What the tests of the command share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

VITRO = os.path.abspath(os.environ["VITRO"])
TIMEOUT = 120


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def script(self, code: str) -> str:
        (self.directory / "main.jl").write_text(code)
        return "main.jl"

    def vitro(self, *words: str, **settings: Any) -> "subprocess.CompletedProcess[str]":
        settings = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
        result: "subprocess.CompletedProcess[str]" = subprocess.run(
            [VITRO, *words], cwd=self.directory, encoding="utf-8", timeout=TIMEOUT, **settings)
        return result

    def output(self, *words: str, **settings: Any) -> str:
        """Of a run that must succeed quietly."""
        result = self.vitro(*words, **settings)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout
