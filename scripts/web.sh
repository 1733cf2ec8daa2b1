#!/usr/bin/env bash
# Builds the course into build/web/, with the JavaScript module in build/web/module/, and serves it on this machine.
# With --build-only, it only builds. PORT chooses the port.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [[ $# -gt 0 && $* != --build-only ]]; then
  echo "usage: scripts/web.sh [--build-only]" >&2
  exit 2
fi

scripts/wasm.sh
# Emscripten brings a Node along, and Debian's is too old for the bundler.
PATH=$PATH:$PWD/build/wasm-toolchain/bin
cd apps/web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
npm run --silent build
npx tsc --project module
mkdir -p ../../build/web/module/compiled
cp module/compiled/tessera.* ../../build/web/module/compiled/
cp module/package.json ../../build/web/module/

[[ $# -eq 0 ]] || exit 0
exec npx vite preview --host localhost --port "${PORT:-8000}"
