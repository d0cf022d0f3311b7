"""Checks that the given sources include only what is on their own floor or a lower one."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up, as in docs/internals.md. A file is on the floor of its longest prefix.
FLOORS = [
    ["lang/base/"], ["lang/ir/"], ["lang/parse/"], ["lang/lower/"],
    ["runtime/object/", "runtime/types/"], ["runtime/dispatch/"], ["runtime/builtins/"],
    ["runtime/ffi/"], ["runtime/interp/"], ["runtime/load/"], ["runtime/natives/"],
    ["runtime/include/", "runtime/embed/"], ["runtime/cli/"], ["runtime/kernel/"],
    ["runtime/indexer/"], ["runtime/lowerer/"],
    ["jit/ir/"], ["jit/infer/"], ["jit/opt/"], ["jit/lir/"], ["jit/codegen/"], ["jit/link/"],
    ["jit/quick/"], ["jit/orc/"], ["jit/tier/"], ["jit/explain/"], ["jit/"],
]
USER_OF_LLVM = "jit/orc/"


def floor_of(path: str) -> int | None:
    fits = [(len(prefix), floor) for floor, prefixes in enumerate(FLOORS) for prefix in prefixes
            if path.startswith(prefix)]
    return max(fits)[1] if fits else None


def mistakes_in(path: str) -> Iterator[str]:
    own = floor_of(path)
    if own is None:
        yield "its folder is on no floor"
        return
    for header in re.findall(r'^#include [<"](.*)[>"]', Path(path).read_text(), re.MULTILINE):
        floor = floor_of(header)
        if floor is not None and floor > own:
            yield f"{header} is on a higher floor; see runtime/object/upcalls.h"
        if header.startswith("llvm") and not path.startswith(USER_OF_LLVM):
            yield f"{header} is only for {USER_OF_LLVM}"


def main() -> int:
    sources = [path for path in sys.argv[1:] if path.endswith((".c", ".h", ".cpp"))]
    mistakes = [f"{path}: {mistake}" for path in sources for mistake in mistakes_in(path)]
    for mistake in mistakes:
        print(mistake)
    return 1 if mistakes else 0


if __name__ == "__main__":
    sys.exit(main())
