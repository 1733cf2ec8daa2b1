#!/usr/bin/env bash
# Opens gdb where one pixel's story begins, after a Debug build of the command line. docs/debugging.md has a tour.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

if [[ $* == --textbook ]]; then
  target=textbook-tour
elif (($# >= 2)); then
  target=tessera_cli
else
  echo "usage: debug-pixel.sh SCENE X,Y [SETTINGS...], or debug-pixel.sh --textbook" >&2
  exit 2
fi

program=${TESSERA_PROGRAM:-}
if [[ -z $program ]]; then
  install_missing "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${APP_PACKAGES[@]}" gdb
  [[ -f $root/build/debug/build.ninja ]] || cmake -S "$root" --preset debug --log-level=WARNING
  cmake --build "$root/build/debug" --target "$target"
  program=$root/build/debug/tessera
fi
export INPUTRC=$root/scripts/gdb.inputrc
if [[ $target == textbook-tour ]]; then
  exec gdb --quiet -x "$root/scripts/tessera_gdb.py" -ex "tbreak textbook::render" -ex run "$(dirname "$program")/$target"
fi
exec gdb --quiet -x "$root/scripts/tessera_gdb.py" -ex "tbreak explain_begin" -ex run \
  --args "$program" explain "$1" --pixel "$2" "${@:3}"
