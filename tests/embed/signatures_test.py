"""Generated C signatures: calls and callbacks pass every argument as the C compiler does.

For each, C has a function that sums its arguments' numbers, each with its own weight, and returns a
value made from the sum; a variadic twin; and a function that calls back with fixed arguments. The
script computes the same. An argument to this program sets the number of signatures.
"""

import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COUNT = int(sys.argv.pop(1)) if sys.argv[1:] and sys.argv[1].isdigit() else 60
SCALARS = {"Int8": "int8_t", "UInt8": "uint8_t", "Int16": "int16_t", "Int32": "int32_t",
           "UInt32": "uint32_t", "Int64": "int64_t", "Int128": "__int128", "Float32": "float",
           "Float64": "double"}
PROMOTED = {"Int8": "int", "UInt8": "int", "Int16": "int", "Float32": "double"}
STRUCTS = {
    "LD": ["Int64", "Float64"], "DL": ["Float64", "Int64"], "LF": ["Int64", "Float32"],
    "IIF": ["Int32", "Int32", "Float32"], "IFD": ["Int32", "Float32", "Float64"],
    "BD": ["Int8", "Float64"], "F": ["Float32"], "B": ["Int8"], "FF": ["Float32", "Float32"],
    "FFF": ["Float32"] * 3, "DD": ["Float64"] * 2, "LL": ["Int64"] * 2, "BBB": ["Int8"] * 3,
    "FFI": ["FF", "Int32"], "LFF": ["Int64", "FF"], "DDD": ["Float64"] * 3, "H": ["Int128"],
    "BH": ["Int8", "Int128"], "Nest": ["LD", "BBB"], "FS": ["Float32", "Int16"]}


def c_type(name):
    return SCALARS.get(name, name)


def numbers(name, path):
    """The expression for each number in a value, which is the same in both languages."""
    if name in SCALARS:
        return [path]
    return [number for i, field in enumerate(STRUCTS[name])
            for number in numbers(field, f"{path}.f{i}")]


def value(name, make, in_c):
    if name in SCALARS:
        return f"({c_type(name)})({make(name)})" if in_c else f"{name}({make(name)})"
    fields = ", ".join(value(field, make, in_c) for field in STRUCTS[name])
    return f"({name}){{{fields}}}" if in_c else f"{name}({fields})"


def signature(k):
    """The C and the script for the signature of seed `k`."""
    choose = random.Random(k)
    kinds = [*SCALARS, *STRUCTS]
    # Most mistakes are made where the registers run out.
    types = ["Int64"] * choose.randint(0, 5) + ["Float64"] * choose.choice([0, 1, 1, 2, 7])
    choose.shuffle(types)
    types += choose.choices(kinds[:9] if k % 5 == 0 else kinds, k=choose.randint(1, 7))
    if k % 3 == 0:
        types.insert(min(len(types), 6), choose.choice(list(STRUCTS)[:6]))
    result = choose.choice(kinds)
    names = [f"a{i}" for i in range(len(types))]
    terms = [number for name, path in zip(types, names) for number in numbers(name, path)]

    def arguments(in_c):
        digits = random.Random(k)
        return [value(name, lambda t: digits.randint(0 if t[0] == "U" else -99, 99), in_c)
                for name in types]

    def returned(in_c):
        weights = iter(range(3, 100, 2))
        return value(result, lambda t: f"(sum * {next(weights)} & 0xffff) % 127", in_c)

    c_sum = " + ".join(f"{i + 1} * (long){term}" for i, term in enumerate(terms))
    c_body = f"long sum = {c_sum}; return {returned(True)};"
    parameters = [f"{c_type(t)} {name}" for t, name in zip(types, names)]
    fetched = "".join(f"{parameter} = va_arg(rest, {PROMOTED.get(t, c_type(t))}); "
                      for t, parameter in list(zip(types, parameters))[1:])
    r = c_type(result)
    c = (f"{r} f{k}({', '.join(parameters)}) {{ {c_body} }}\n"
         f"{r} v{k}({parameters[0]}, ...) {{ va_list rest; va_start(rest, a0);"
         f" {fetched}{c_body} }}\n"
         f"{r} c{k}({r} (*f)({', '.join(parameters)}))"
         f" {{ return f({', '.join(arguments(True))}); }}")
    typed = [f"{argument}::{t}" for argument, t in zip(arguments(False), types)]
    script = f"""
f{k}({", ".join(names)}) =
    (sum = +(0, {", ".join(f"{i + 1} * Int({term})" for i, term in enumerate(terms))});
     {returned(False)})
function check{k}()
    expected = f{k}({", ".join(arguments(False))})
    closure = @cfunction($f{k}, {result}, ({", ".join(types)},))
    lasting = @cfunction(f{k}, {result}, ({", ".join(types)},))
    results = ((@ccall LIBRARY.f{k}({", ".join(typed)})::{result}),
               (@ccall LIBRARY.v{k}({typed[0]}; {", ".join(typed[1:])})::{result}),
               (@ccall LIBRARY.c{k}(closure::Ptr{{Cvoid}})::{result}),
               (@ccall LIBRARY.c{k}(lasting::Ptr{{Cvoid}})::{result}))
    results === (expected, expected, expected, expected) ||
        println("{k}: {' '.join(types)} -> {result}: ", results .=== (expected,))
end
check{k}()"""
    return c, script


class Signatures(unittest.TestCase):
    def test_against_the_c_compiler(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        c = ["#include <stdarg.h>\n#include <stdint.h>"]
        script = [f'const LIBRARY = "{folder}/generated.so"']
        for name, fields in STRUCTS.items():
            declared = "".join(f"{c_type(field)} f{i}; " for i, field in enumerate(fields))
            c.append(f"typedef struct {{ {declared}}} {name};")
            declared = "".join(f"f{i}::{field}; " for i, field in enumerate(fields))
            script.append(f"struct {name}; {declared}end")
        for in_c, in_script in map(signature, range(COUNT)):
            c.append(in_c)
            script.append(in_script)
        subprocess.run(["cc", "-w", "-shared", "-fPIC", "-xc", "-", "-o", folder / "generated.so"],
                       input="\n".join(c), text=True, check=True)
        for options in [["--compile=min"], ["--compile=yes", "-O0"]]:
            run = subprocess.run([os.environ["VITRO"], *options], input="\n".join(script),
                                 text=True, capture_output=True)
            self.assertEqual((run.returncode, run.stdout + run.stderr), (0, ""), options)


if __name__ == "__main__":
    unittest.main()
