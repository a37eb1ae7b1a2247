#!/usr/bin/env bash
# report.sh BUILD [rocfft-bench flags]: describes the GPU, tests its accuracy and times it.
# A step that fails is what a report is for, so the others still run.
set -uo pipefail
build=$1
shift
status=0

step() {
  printf '\n== %s\n' "$1"
  "${@:2}" 2>&1 || { echo "== FAILED with status $?"; status=1; }
}

describe() {
  "$build/bin/rocfft-bench" --version
  uname -srm
  grep -E '^STOCKADE_(PLATFORM|ARCHITECTURES):' "$build/CMakeCache.txt"
  "$build/bin/stockade-precompile" --describe
}

accuracy() {
  ctest --test-dir "$build" --parallel "$(nproc)" --label-exclude long --no-tests=error \
    --output-on-failure --exclude-regex ^Package |
    grep -vE '^ +Start +[0-9]+:| Passed +[0-9.]+ sec$'
}

[[ " $* " == *" --suite "* ]] || set -- --suite "$@"
step "Machine" describe
step "Accuracy" accuracy
step "Speed" "$build/bin/rocfft-bench" --verify "$@"
exit $status
