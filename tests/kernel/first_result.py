"""Times new kernels up to their first result: python3 tests/kernel/first_result.py VITRO"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import jupyter_client.connect
import jupyter_client.session
import zmq

KERNELS = 21
CELLS = ["1 + 1", "f(x) = 2x + 1; f(1.5)", "[1.5 2; 3 4]"]
Session: Any = jupyter_client.session.Session  # it is only partly typed


def milliseconds_to_result(kernel: Path, code: str, folder: str) -> float:
    path, settings = jupyter_client.connect.write_connection_file(
        f"{folder}/connection.json", ip="127.0.0.1", key=b"key")
    session = Session(key=b"key")
    with zmq.Context.instance().socket(zmq.DEALER) as shell:
        shell.setsockopt(zmq.RECONNECT_IVL, 1)  # Jupyter tries only ten times a second
        shell.connect(f"tcp://127.0.0.1:{int(settings['shell_port'])}")
        session.send(shell, "execute_request", {"code": code})
        start = time.perf_counter()
        with subprocess.Popen([kernel, path]) as process:
            frames = shell.recv_multipart()
            elapsed = time.perf_counter() - start
            process.terminate()
    assert b'"status":"ok"' in frames[-1]
    return 1000 * elapsed


def main() -> None:
    kernel = Path(sys.argv[1]).resolve().with_name("vitro-kernel")
    with tempfile.TemporaryDirectory() as folder:
        for code in CELLS:
            times = [milliseconds_to_result(kernel, code, folder) for _ in range(KERNELS)]
            print(f"{code:30} {statistics.median(times):5.0f} ms")


if __name__ == "__main__":
    main()
