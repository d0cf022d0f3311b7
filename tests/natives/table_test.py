"""Checks the calls of natives in stdlib/ and tests/ against runtime/natives/table.h."""

import re
import unittest
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ONLY_FOR_TESTS = {"vitrolib_inject_fault"}

# For each type that a `ccall` may declare, the C types that it can stand for.
C_TYPES = {
    "Nothing": {"void"}, "Cvoid": {"void"}, "Bool": {"bool"}, "Float64": {"double"},
    "Int": {"int64_t"}, "Int32": {"int32_t", "int"},
    "UInt8": {"uint8_t"}, "UInt32": {"uint32_t"}, "UInt64": {"uint64_t"},
    "Any": {"Value*", "String*", "Symbol*", "Module*", "DataType*", "TypeVar*", "BigInt*",
            "Regex*", "Stream*"},
    "String": {"String*", "Value*"}, "Symbol": {"Symbol*", "Value*"},
    "Cstring": {"char*"}, "Ptr{UInt8}": {"uint8_t*", "char*", "void*"},
    "Ptr{Cvoid}": {"void*", "Callback*", "HostFunction"}, "Ptr{Nothing}": {"void*", "uint8_t*"},
    "Ptr{T}": {"void*"}, "Ref{Ptr{Cvoid}}": {"void**"}, "Ref{Float64}": {"double*"},
    "MethodHandle": {"Method*"}, "InstanceHandle": {"Instance*"}, "Recording": {"Recording*"},
    "Buffer{Usage}": {"Usage*"}, "Ptr{Cstring}": {"char**"}, "Ptr{Int32}": {"int32_t*"},
    "Ptr{Int}": {"int64_t*"}, "Listing": {"Listing*"},
}

Signature = namedtuple("Signature", "result arguments")

# `ccall(:name, R, (A, B), ...)`, or `foreign_call(:name, R, Tuple{A,B}, ...)`, whose types may be
# interpolated. No argument type has a comma in it.
CALL = re.compile(r"""
    (?:ccall|foreign_call)\(:(?P<name>vitrolib_\w+),\s*
    (?:\$\()?(?P<result>[\w{}]+)\)?,\s*
    (?:\((?P<listed>[^()]*)\) | (?:\$\()?Tuple\{(?P<in_tuple>[\w{},]*)\})""", re.VERBOSE)


def plain_c_type(text):
    return re.sub(r"\b(const|_Noreturn)\b|\s", "", text)


def read_table():
    text = (ROOT / "runtime/natives/table.h").read_text().replace("\\\n", "")
    table = {}
    for row in re.findall(r"\bX\(([^)]*)\)", text):
        result, name, *parameters = (part.strip() for part in row.split(","))
        types = [re.sub(r"\w+$", "", one) for one in parameters if one != "void"]
        table[name] = Signature(plain_c_type(result), [plain_c_type(one) for one in types])
    return table


def calls_in(text):
    """Each mention of a native's symbol: its name, and its signature or None if unreadable."""
    for mention in re.finditer(r"(?:\w+\()?:(vitrolib_\w+)", text):
        call = CALL.match(text, mention.start())
        arguments = call and re.findall(r"[\w{}]+", call["listed"] or call["in_tuple"] or "")
        yield mention[1], call and Signature(call["result"], arguments)


def calls_under(folder):
    return [(path.relative_to(ROOT), name, declared)
            for path in sorted((ROOT / folder).rglob("*.jl"))
            for name, declared in calls_in(path.read_text(encoding="utf-8", errors="replace"))]


def mistake_in(name, declared):
    if name not in TABLE:
        return "no such native"
    if not declared:
        return "its types are not written out"
    row = TABLE[name]
    if len(declared.arguments) != len(row.arguments):
        return f"it takes {len(row.arguments)} arguments"
    for ours, in_c in zip([declared.result, *declared.arguments], [row.result, *row.arguments]):
        if in_c not in C_TYPES.get(ours, ()):
            return f"{ours} is not {in_c}"
    return None


TABLE = read_table()


class Natives(unittest.TestCase):
    def test_each_call_fits_its_row(self):
        mistakes = [f"{path}: {name}: {mistake}"
                    for path, name, declared in calls_under("stdlib") + calls_under("tests")
                    if (mistake := mistake_in(name, declared))]
        self.assertFalse(mistakes, "\n" + "\n".join(mistakes))

    def test_each_native_is_used(self):
        in_library = {name for _, name, _ in calls_under("stdlib")}
        in_tests = {name for _, name, _ in calls_under("tests")}
        self.assertEqual(TABLE.keys() - in_library, ONLY_FOR_TESTS)
        self.assertLessEqual(ONLY_FOR_TESTS, in_tests)

    def test_mistakes_are_found(self):
        for code, expected in [
            ("ccall(:vitrolib_file_size, Int, (Cstring,), path)", None),
            ("ccall(:vitrolib_file_length, Int, (Cstring,), path)", "no such native"),
            ("ccall(:vitrolib_file_size, Int, ())", "it takes 1 arguments"),
            ("ccall(:vitrolib_file_size, Int32, (Cstring,), path)", "Int32 is not int64_t"),
            ("ccall(:vitrolib_file_size, Int, (String,), path)", "String is not char*"),
            ("foreign_call(:vitrolib_exit, Nothing, $(Tuple{Float64}), -1, 0.0)",
             "Float64 is not int64_t"),
            ("name = :vitrolib_exit", "its types are not written out"),
        ]:
            with self.subTest(code):
                self.assertEqual([mistake_in(*call) for call in calls_in(code)], [expected])


if __name__ == "__main__":
    unittest.main()
