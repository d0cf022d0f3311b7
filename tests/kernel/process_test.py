"""The kernel as a process: registering it, its sockets and signatures, and how it ends."""
import json
import os
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session
from kernel_case import TIMEOUT, VITRO, KernelCase

KERNEL = str(Path(VITRO).resolve().with_name("vitro-kernel"))
PORTS = ["shell_port", "iopub_port", "stdin_port", "control_port", "hb_port"]


def listening_addresses(process):
    own = {os.readlink(each) for each in Path(f"/proc/{process.pid}/fd").iterdir()}
    tables = [Path(f"/proc/{process.pid}/net/{name}") for name in ("tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists()
            for line in table.read_text().splitlines()[1:]]
    return {row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own}


class Running(KernelCase):
    def connect(self, kind, port):
        peer = self.enterContext(zmq.Context.instance().socket(kind))
        peer.linger, peer.rcvtimeo = 0, 1000 * TIMEOUT
        peer.connect(f"tcp://{self.manager.ip}:{port}")
        return peer

    def test_listens_only_where_it_is_told(self):
        host = int.from_bytes(socket.inet_aton(self.manager.ip), sys.byteorder)
        self.assertEqual(listening_addresses(self.process),
                         {f"{host:08X}:{getattr(self.manager, port):04X}" for port in PORTS})

    def test_ignores_what_is_wrongly_signed_or_malformed(self):
        right = Session(key=self.manager.session.key)
        for port, kind in (self.manager.shell_port, "execute"), (self.manager.control_port,
                                                                 "shutdown"):
            peer = self.connect(zmq.DEALER, port)
            for key in b"another", b"":
                Session(key=key).send(peer, f"{kind}_request", {"code": "ran = 1"})
            frames = right.serialize(right.msg(f"{kind}_request", {"code": "1"}))
            peer.send_multipart([*frames[:-1], b'{"code": "ran = 1"}'])
            peer.send_multipart(frames[:-1])
            peer.send(b"")
            right.send(peer, f"{kind}_request", b"[")
            right.send(peer, "unknown_request", {})
            right.send(peer, "kernel_info_request", {})
            self.assertEqual(right.recv(peer, mode=0)[1]["msg_type"], "kernel_info_reply")
        self.assertEqual(self.run_cell("@isdefined ran").result(), "false")
        self.log.seek(0)
        self.assertEqual(self.log.read().count("signature is wrong"), 6)

    def test_answers_and_shuts_down_while_busy(self):
        self.start_cell('atexit(() -> touch("ended")); file = open("kept", "w"); print(file, 1); '
                        'println(); while true end')
        heart = self.connect(zmq.REQ, self.manager.hb_port)
        heart.send(b"beat")
        self.assertEqual(heart.recv(), b"beat")
        self.client.shutdown()
        self.assertEqual(self.client.get_control_msg(timeout=TIMEOUT)["content"],
                         {"status": "ok", "restart": False})
        self.assertEqual(self.process.wait(TIMEOUT), 0)
        self.assertTrue((self.folder / "ended").exists())
        self.assertEqual((self.folder / "kept").read_text(), "1")

    def test_exit(self):
        self.run_cell('atexit(code -> write("status", "$code")); atexit(() -> error())')
        cell = self.run_cell('print("bye"); exit(3)')
        self.assertEqual((cell.printed(), cell.reply["payload"][0]["source"]), ("bye", "ask_exit"))
        self.assertEqual(self.process.wait(TIMEOUT), 3)
        self.assertEqual((self.folder / "status").read_text(), "3")


class Starting(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *command, **variables):
        return subprocess.run(command, env=variables, capture_output=True, text=True,
                              timeout=TIMEOUT)

    def connection_file(self, **changes):
        path, settings = write_connection_file(str(self.folder / "c.json"), ip="127.0.0.1",
                                               key=b"key")
        Path(path).write_text(json.dumps({**settings, **changes}))
        return path

    def test_registering(self):
        for variable, below in [("HOME", ".local/share/jupyter"), ("XDG_DATA_HOME", "jupyter"),
                                ("JUPYTER_DATA_DIR", "")]:
            root = self.folder / f'{variable} "é"'
            result = self.run_program(VITRO, "--install-kernel", **{variable: str(root)})
            path = root / below / "kernels/vitro/kernel.json"
            self.assertIn(str(path), result.stdout)
            self.assertEqual(json.loads(path.read_text())["argv"], [KERNEL, "{connection_file}"])
        refused = self.run_program(VITRO, "--install-kernel", HOME=str(path))
        self.assertEqual(refused.returncode, 1)
        self.assertIn("Not a directory", refused.stderr)

    def test_bad_connection_files(self):
        self.assertIn("No such file", self.run_program(KERNEL, str(self.folder / "none")).stderr)
        for name, value in [("key", None), ("ip", None), ("hb_port", 0), ("transport", "udp"),
                            ("signature_scheme", "hmac-md5")]:
            result = self.run_program(KERNEL, self.connection_file(**{name: value}))
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"`{name}` must be", result.stderr)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            path = self.connection_file(iopub_port=taken.getsockname()[1])
            self.assertIn("already in use", self.run_program(KERNEL, path).stderr)

    def test_does_not_outlive_jupyter(self):
        # The kernel holds the pipe of its log open, so this returns only when it has ended.
        path = self.connection_file(transport="ipc", ip=str(self.folder / "socket"), shell_port=1)
        script = 'JPY_PARENT_PID=$$ "$0" "$1" & until [ -S "$2" ]; do sleep 0.01; done'
        result = self.run_program("/bin/sh", "-c", script, KERNEL, path,
                                  str(self.folder / "socket-1"))
        self.assertEqual(result.stderr, "")


if __name__ == "__main__":
    unittest.main()
