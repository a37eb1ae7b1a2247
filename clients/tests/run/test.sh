#!/usr/bin/env bash
# test.sh TEST STOCKADE_RUN PROGRAM. Status 77 means skipped.
set -euo pipefail
run=$2 program=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect <status> <pattern of the output> <command>...
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  ((status != 77)) || { echo "$output" && exit 77; }
  # shellcheck disable=SC2053
  [[ $status == "$1" && $output == $2 ]] && return
  printf '%s\ngave status %s and:\n%s\n' "${*:3}" "$status" "$output"
  exit 1
}

test_transparent() {
  expect 0 '<a  b><--report><$HOME;><>' "$run" printf '<%s>' 'a  b' --report '$HOME;' ''
  expect 0 input "$run" cat <<<input
  expect 3 '' "$run" sh -c 'exit 3'
  LD_PRELOAD=libm.so.6 expect 0 'libm.so.6:/*fft.so.*' "$run" printenv LD_PRELOAD
}

test_reports() {
  expect 0 'stockade-run: served 0 plans and 0 executions' "$run" --report true
  expect 0 '' "$run" "$program"
  expect 0 'stockade-run: served 2 plans and 5 executions' "$run" --report "$program"
  expect 4 'stockade-run: served 4 plans and 10 executions' \
    "$run" -r sh -c '"$0" & "$0"; wait; exit 4' "$program"
  echo 'a file that is not for counts' | tee "$work/before" >"$work/after"
  STOCKADE_USAGE_FILE=$work/after expect 0 '' "$run" "$program"
  cmp "$work/before" "$work/after"
}

test_signals() {
  expect 143 '*served 0 plans*' "$run" --report sh -c 'kill $$'
  expect 9 '*served 0 plans*' "$run" --report \
    sh -c 'trap "exit 9" USR1; kill -USR1 $PPID; for i in $(seq 100); do sleep 0.1; done'
}

test_misuse() {
  expect 0 'Usage: *' "$run" --help
  expect 125 'Usage: *' "$run" --report
  expect 125 '*--wrong*Usage: *' "$run" --wrong true
  expect 127 'stockade-run: no-such-program: No such file*' "$run" no-such-program
  expect 126 '*Permission denied*' "$run" --report "$work"
  mkdir -p "$work/bare/bin" "$work/a b/bin"
  cp "$run" "$work/bare/bin" && cp "$run" "$work/a b/bin"
  expect 125 '*bare/lib/*No such file*' "$work/bare/bin/stockade-run" true
  expect 125 '*space or colon*' "$work/a b/bin/stockade-run" true
}

test_framework() {
  command -v python3 >/dev/null || exit 77
  expect 0 '*served [1-9]* plans and [1-9]* executions' "$run" --report python3 -B "$program"
}

"test_$1"
