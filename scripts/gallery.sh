#!/bin/sh
# Redraws the course's stills and diagrams, and refreshes the functions that it quotes. Needs ImageMagick, and the
# release preset configured.
set -eu
cd "$(dirname "$0")/.."
cmake --build --preset release --target tessera_cli

sheets=build/release/sheets
rm -rf "$sheets"
build/release/tessera lesson -o "$sheets" >/dev/null
mogrify -path course/figures -format jpg -quality 82 -sampling-factor 1x1 -strip "$sheets"/*.png
scripts/diagrams/draw.py
tests/course/check_chapters.py --update
