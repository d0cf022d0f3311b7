"""What the tests of the prompt share."""

import os
import tempfile
import unittest
from pathlib import Path

from terminal import Terminal


class ReplCase(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.home = Path(directory.name)

    def launch(self, *options: str, size: tuple[int, int] = (24, 80), **variables: str) -> Terminal:
        home = str(self.home)
        environment = {"TERM": "xterm", "HOME": home, "TMPDIR": home, **variables}
        command = [os.path.abspath(os.environ["VITRO"]), *options]
        terminal = Terminal(command, environment, home, *size)
        self.addCleanup(terminal.close)
        return terminal

    def start(self, *options: str, size: tuple[int, int] = (24, 80), **variables: str) -> Terminal:
        """Launches the command and waits for its prompt."""
        terminal = self.launch(*options, size=size, **variables)
        terminal.wait_for_entry("vitro>")
        return terminal
