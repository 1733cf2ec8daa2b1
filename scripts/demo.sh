#!/usr/bin/env bash
# Installs what is missing, builds Tessera and renders the showcase.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_missing "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${APP_PACKAGES[@]}"
cmake --preset release --log-level=WARNING
cmake --build --preset release --target apps/all
build/release/tessera render builtin:showcase -o showcase.png

echo
echo "The picture is $PWD/showcase.png"
echo "Next: build/release/tessera --help"
