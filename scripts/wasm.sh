#!/usr/bin/env bash
# Compiles the engine to WebAssembly, and puts it into apps/web/module/compiled/. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_missing "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${WEB_PACKAGES[@]}"
scripts/wasm-toolchain.sh build/wasm-toolchain
# Emscripten runs on its own Python.
PATH=$PWD/build/wasm-toolchain/bin:$PATH
cmake --preset wasm --log-level=WARNING "$@"
cmake --build build/wasm --target tessera_web
cp build/wasm/apps/web/binding/tessera.{js,wasm} apps/web/module/compiled/
