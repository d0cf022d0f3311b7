"""Jupyter's own tests of a kernel."""
import unittest

import jupyter_kernel_test
import kernel_case  # noqa: F401 (registers the kernel)

SHOWN = 'struct Shown end; Base.show(io::IO, ::MIME"{}", ::Shown) = print(io, "x"); '
FORMATS = ["text/html", "image/svg+xml", "image/png", "text/markdown"]


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "vitro"
    language_name = "julia"
    file_extension = ".jl"
    code_hello_world = 'println("hello, world")'
    code_stderr = 'println(stderr, "trouble")'
    completion_samples = [{"text": "printst", "matches": ["printstyled"]},
                          {"text": "\\alpha", "matches": ["α"]}]
    complete_code_samples = ["1", "f(x) = x", "for i in 1:2\nend", "?for"]
    incomplete_code_samples = ["f(1,", "function f(x)", '"text']
    invalid_code_samples = ["1 +* )", "end"]
    code_page_something = "?sum"
    code_generate_error = 'error("no")'
    code_execute_result = [{"code": "6 * 7", "result": "42"},
                           {"code": "[1, 2]", "result": "2-element Vector{Int64}:\n 1\n 2"},
                           *({"code": SHOWN.format(mime) + "Shown()", "mime": mime}
                             for mime in FORMATS)]
    code_display_data = [{"code": 'display(HTML("<b>x</b>"))', "mime": "text/html"},
                         {"code": 'display("image/png", UInt8[1, 2])', "mime": "image/png"}]
    code_inspect_sample = "sum"
    code_clear_output = "Base.Notebook.clear_output()"
    test_history = None  # the notebook is the history


if __name__ == "__main__":
    unittest.main()
