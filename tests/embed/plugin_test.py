"""A host that loads libvitro as a plugin, so that nothing it needs is in the global scope."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

HOST = """
import ctypes, sys
vitro = ctypes.CDLL(sys.argv[1])
vitro.vitro_eval.restype = ctypes.c_void_p
vitro.vitro_start(None)
for code in sys.argv[2:]:
    assert vitro.vitro_eval(code.encode())
vitro.vitro_stop()
"""


class Plugin(unittest.TestCase):
    def test_compiled_code_finds_what_llvm_calls(self):
        library = Path(os.environ["VITRO"]).with_name("libvitro.so")
        result = subprocess.run(
            [sys.executable, "-c", HOST, library,
             "f(n) = sum(i % 7 for i in 1:n); println(f(10^6))",
             "g(n) = sum(Int128(i)^5 % (10^18 + 3) ÷ Int128(i) % 7 for i in 1:n)",
             "println(g(200_000)); println(f(10^6))"], capture_output=True, text=True)
        expected = sum(i**5 % (10**18 + 3) // i % 7 for i in range(1, 200_001))
        self.assertEqual((result.stdout, result.stderr), (f"2999998\n{expected}\n2999998\n", ""))


if __name__ == "__main__":
    unittest.main()
