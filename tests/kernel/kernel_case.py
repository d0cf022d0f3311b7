"""What the tests of the Jupyter kernel share. Importing it registers the kernel, in a folder of
its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import jupyter_client.manager

Json = dict[str, Any]
KernelManager: Any = jupyter_client.manager.KernelManager  # it is only partly typed

VITRO = os.path.abspath(os.environ["VITRO"])
TIMEOUT = 60
SCRATCH = tempfile.TemporaryDirectory()
for variable in "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR":
    os.environ[variable] = SCRATCH.name
subprocess.run([VITRO, "--install-kernel"], check=True, stdout=subprocess.DEVNULL)


class Cell:
    """The reply to a request to run code, and what was broadcast meanwhile."""

    def __init__(self, reply: Json, messages: list[Json]) -> None:
        self.reply = reply
        self.messages = messages

    def contents(self, kind: str) -> list[Json]:
        return [message["content"] for message in self.messages if message["msg_type"] == kind]

    def printed(self, stream: str = "stdout") -> str:
        return "".join(each["text"] for each in self.contents("stream") if each["name"] == stream)

    def result(self, mime: str = "text/plain") -> Any:
        (content,) = self.contents("execute_result")
        return content["data"][mime]


class KernelCase(unittest.TestCase):
    """Each test has a kernel of its own, working in `self.folder`."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.log = self.enterContext(tempfile.TemporaryFile("w+"))
        self.manager = KernelManager(kernel_name="vitro")
        self.manager.start_kernel(cwd=folder.name, stderr=self.log)
        self.process = self.manager.provisioner.process
        self.addCleanup(self.manager.shutdown_kernel, now=True)
        self.client = self.manager.client()
        self.client.start_channels(hb=False)
        self.addCleanup(self.client.stop_channels)
        self.client.wait_for_ready(TIMEOUT)

    def reply_to(self, request: str) -> Json:
        while True:
            reply = self.client.get_shell_msg(timeout=TIMEOUT)
            if reply["parent_header"]["msg_id"] == request:
                return dict(reply["content"])

    def broadcasts_until(self, request: str, kind: str) -> list[Json]:
        """`kind` is a type of message, or "idle"."""
        messages = []
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT)
            if message["parent_header"].get("msg_id") == request:
                messages.append(message)
                if kind in (message["msg_type"], message["content"].get("execution_state")):
                    return messages

    def finish(self, request: str) -> Cell:
        return Cell(self.reply_to(request), self.broadcasts_until(request, "idle"))

    def run_cell(self, code: str, **options: Any) -> Cell:
        return self.finish(self.client.execute(code, **options))

    def start_cell(self, code: str) -> str:
        """Returns the request, once the code has printed something."""
        request = str(self.client.execute(code))
        self.broadcasts_until(request, "stream")
        return request
