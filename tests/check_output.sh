#!/usr/bin/env bash
# usage: check_output.sh EXPECTED COMMAND [ARGS...]
# Succeeds if the command exits with 0 after printing exactly the contents of the file EXPECTED.
set -euo pipefail

expected=$1
shift
"$@" </dev/null | diff --text --unified --label expected --label actual "$expected" - || {
  statuses=("${PIPESTATUS[@]}")
  ((statuses[0] == 0)) || echo "exit status ${statuses[0]}: $*"
  exit 1
}
