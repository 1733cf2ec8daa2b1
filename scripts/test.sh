#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake's configure step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_missing "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${APP_PACKAGES[@]}" "${TEST_PACKAGES[@]}" \
  "${BENCH_PACKAGES[@]}"
cmake --preset release --log-level=WARNING -DTESSERA_BUILD_TESTS=ON -DTESSERA_BUILD_BENCHMARKS=ON "$@"
cmake --build --preset release
ctest --test-dir build/release --parallel "$(nproc)" --output-on-failure --no-tests=error
