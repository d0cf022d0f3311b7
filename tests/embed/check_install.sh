#!/usr/bin/env bash
# check_install.sh BUILD LIBDIR: installs, moves the prefix, and builds hosts against it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first"
mv "$scratch/first" "$scratch/prefix"
cd "$scratch"
lib=$scratch/prefix/$2
examples=prefix/share/doc/vitro/examples/embed
set -x

[[ $(ldd prefix/bin/vitro) == *"libvitro.so.0.1 => $scratch/prefix/"* ]]
[[ $(prefix/bin/vitro -E 'sum(1:10)') == 55 ]]

if [[ -e $1/vitro-kernel ]]; then
  JUPYTER_DATA_DIR=jupyter prefix/bin/vitro --install-kernel
  grep -F "$scratch/prefix/bin/vitro-kernel" jupyter/kernels/vitro/kernel.json
  [[ $(ldd prefix/bin/vitro-kernel) == *"libvitro.so.0.1 => $scratch/prefix/"* ]]
  [[ -s prefix/share/doc/vitro/notebooks/0_specialization.ipynb ]]
fi

# The library exports the functions that the header declares, and nothing else.
diff <(nm --dynamic --defined-only --format=just-symbols "$lib/libvitro.so" | sort) \
  <(grep -v '^ *//' prefix/include/vitro.h | grep -oP 'vitro_\w+(?=\()' | sort -u)

read -ra flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs vitro)
cc -std=c99 -pedantic -Wall -Werror "$examples/hello.c" "${flags[@]}" -o hello
[[ $(LD_LIBRARY_PATH=$lib ./hello) == 1.643935 ]]

cmake -S "$examples" -B hosts -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build hosts --target hello
[[ $(hosts/hello) == 1.643935 ]]

library=$lib/libvitro.so python3 - <<'END'
import ctypes, os
vitro = ctypes.CDLL(os.environ["library"])
vitro.vitro_eval.restype = vitro.vitro_kernel.restype = ctypes.c_void_p
vitro.vitro_start(None)
kernel = vitro.vitro_kernel(ctypes.c_void_p(vitro.vitro_eval(b"n -> 2n")), b"(Cint) -> Cint")
assert ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(kernel)(21) == 42
END

if [[ -e /usr/share/doc/llvm-19-dev/copyright ]]; then
  grep -q "LLVM Exceptions" prefix/share/doc/vitro/notices/llvm
fi
