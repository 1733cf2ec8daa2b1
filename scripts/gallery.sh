#!/bin/sh
# Redraws docs/lessons.md and its pictures. Needs ImageMagick, and the release preset configured with tests.
set -eu
cd "$(dirname "$0")/.."
cmake --build --preset release --target tessera_cli cli_tests

sheets=build/release/sheets
rm -rf "$sheets" docs/lessons
build/release/tessera lesson -o "$sheets" >/dev/null
mkdir docs/lessons
mogrify -path docs/lessons -format jpg -quality 82 -sampling-factor 1x1 -strip "$sheets"/*.png
TESSERA_UPDATE=1 ctest --test-dir build/release -R Lessons.GalleryIsCurrent
