"""Runs `vitro` on a pseudo-terminal, and keeps the screen that a user would see."""

import codecs
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
import unicodedata
from pathlib import Path
from typing import Callable, Mapping, Sequence

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
BACKSPACE = "\x7f"
TIMEOUT = 60.0

# An escape sequence, the start of one that is still arriving, or one character.
TOKEN = re.compile(r"\x1b\[([?\d;]*)([A-Za-z])|(\x1b(?:\[[?\d;]*)?\Z)|.", re.DOTALL)


def ctrl(letter: str) -> str:
    return chr(ord(letter) & 0x1F)


def pasted(text: str) -> str:
    return "\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~"


class Screen:
    """The part of an xterm that the prompt uses. Rows that scroll away are kept."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.rows: list[list[str]] = [[]]
        self.row = self.column = 0
        self.brackets_pastes = False
        self.unread = ""

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.rows]

    def feed(self, text: str) -> None:
        text, self.unread = self.unread + text, ""
        for token in TOKEN.finditer(text):
            if token[2]:
                self.obey(token[1], token[2])
            elif token[3]:
                self.unread = token[3]
            else:
                self.put(token[0])

    def obey(self, argument: str, command: str) -> None:
        top = max(0, len(self.rows) - self.height)
        if command == "A":
            assert self.row - int(argument) >= top, "the cursor left the screen"
            self.row -= int(argument)
        elif command == "C":
            self.column += int(argument)
        elif command == "H":
            self.row, self.column = top, 0
        elif command == "K":
            del self.rows[self.row][self.column:]
        elif command == "J":
            del self.rows[self.row + 1:]
            del self.rows[self.row][self.column:]
        elif argument == "?2004":
            self.brackets_pastes = command == "h"
        else:
            assert command == "m", f"unknown sequence {argument}{command}"

    def next_row(self) -> None:
        self.row += 1
        if self.row == len(self.rows):
            self.rows.append([])

    def put(self, character: str) -> None:
        if character == "\r":
            self.column = 0
        elif character == "\n":
            self.next_row()
        else:
            is_wide = unicodedata.east_asian_width(character) == "W"
            cells = [character, ""] if is_wide else [character]
            if self.column + len(cells) > self.width:
                self.column = 0
                self.next_row()
            row = self.rows[self.row]
            row += [" "] * (self.column - len(row))
            row[self.column:self.column + len(cells)] = cells
            self.column += len(cells)


class Terminal:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], directory: str,
                 height: int = 24, width: int = 80) -> None:
        self.screen = Screen(height, width)
        self.raw = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.master, slave = os.openpty()
        self.resize(height, width)
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=directory,
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)

    def resize(self, height: int, width: int) -> None:
        self.screen.height, self.screen.width = height, width
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def send(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def read(self, timeout: float) -> bool:
        """Takes in some output. False if there will be no more, or none came in time."""
        if not select.select([self.master], [], [], max(0.0, timeout))[0]:
            return False
        try:
            text = self.decoder.decode(os.read(self.master, 1 << 16))
        except OSError:
            return False
        self.raw += text
        self.screen.feed(text)
        return True

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            if not self.read(deadline - time.monotonic()):
                raise AssertionError(f"never saw {what} in:\n" + "\n".join(self.screen.lines()))

    def wait_for_line(self, line: str) -> None:
        self.wait_until(lambda: line in self.screen.lines(), repr(line))

    def wait_for_entry(self, *lines: str) -> None:
        """Waits until the editor is running and the screen ends in these lines."""
        self.wait_until(lambda: self.screen.brackets_pastes
                        and tuple(self.screen.lines()[-len(lines):]) == lines, repr(lines))

    def wait_until_blocked(self) -> None:
        """Waits until every thread of the process is asleep. Reads none of its output."""
        deadline = time.monotonic() + TIMEOUT
        threads = Path(f"/proc/{self.process.pid}/task")
        while not all(") S " in stat.read_text() for stat in threads.glob("*/stat")):
            assert time.monotonic() < deadline, "the process keeps running"
            time.sleep(0.01)

    def press(self, keys: str) -> list[str]:
        """Sends keys that end an entry. Gives the lines from its first up to the next prompt."""
        first = max(i for i, line in enumerate(self.screen.lines()) if line.startswith("vitro>"))
        self.send(keys)
        self.wait_until(lambda: self.screen.row > first and self.screen.brackets_pastes
                        and self.screen.lines()[-1] == "vitro>", "the next prompt")
        return self.screen.lines()[first:-1]

    def run(self, code: str) -> str:
        """Enters one line, and gives its output."""
        rows = (len("vitro> " + code)) // self.screen.width + 1
        return "\n".join(self.press(code + "\r")[rows:]).rstrip()

    def exit_status(self) -> int:
        while self.read(TIMEOUT):
            pass
        return self.process.wait(TIMEOUT)
